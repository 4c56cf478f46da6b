/** The records that every side of a throughput benchmark reads, and the tally of its results. It needs only the JDK. */
package dev.isobar.benchmarks.input;
