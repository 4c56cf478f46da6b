/** Runs a job at full speed on Isobar, on Flink or on plain Storm, checks its results, and compares the rates. */
package dev.isobar.benchmarks.throughput;
