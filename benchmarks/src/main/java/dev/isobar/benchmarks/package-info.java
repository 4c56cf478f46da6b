/** The command that runs the benchmarks. Each has a package of its own, and is listed in {@code Main}. */
package dev.isobar.benchmarks;
