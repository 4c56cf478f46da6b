/** The first and last cards of the benchmarks' drawings. */
package dev.isobar.benchmarks.drawn;
