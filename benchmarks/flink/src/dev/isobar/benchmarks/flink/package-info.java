/** The throughput jobs as a Flink engineer would write them, with the DataStream API. */
package dev.isobar.benchmarks.flink;
