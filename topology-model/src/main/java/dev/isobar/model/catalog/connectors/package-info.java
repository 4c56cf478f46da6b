/** The sources, lookups and sinks that reach outside the topology, and what their declarations share. */
package dev.isobar.model.catalog.connectors;
