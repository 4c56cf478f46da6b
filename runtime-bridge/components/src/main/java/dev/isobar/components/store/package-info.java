/** Checkpoints that every machine of a cluster can reach: in Redis, PostgreSQL or H2. */
package dev.isobar.components.store;
