package dev.isobar.cluster.vitals;

/** The median and the 99th percentile of a latency. */
public record Percentiles(double p50Ms, double p99Ms) {}
