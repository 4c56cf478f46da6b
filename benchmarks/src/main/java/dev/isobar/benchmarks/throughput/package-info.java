/** Acked throughput of the ad-campaigns sample in the sandbox, against the same job written by hand. */
package dev.isobar.benchmarks.throughput;
