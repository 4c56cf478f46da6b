/**
 * What watched topologies did, kept in SQLite so that several processes can share it. It holds numbers and names: no
 * tuple, key, error message or setting that could be a secret.
 */
package dev.isobar.cluster.history;
