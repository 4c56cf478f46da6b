/** Runs a job on Isobar, on Flink or on plain Storm, checks its results, and compares rates and delays. */
package dev.isobar.benchmarks.throughput;
