/** The sources, lookups and sinks that reach outside the topology. */
package dev.isobar.model.catalog.connectors;
