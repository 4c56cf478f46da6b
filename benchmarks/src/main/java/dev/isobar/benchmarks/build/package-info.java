/** How soon an edit becomes a jar. */
package dev.isobar.benchmarks.build;
