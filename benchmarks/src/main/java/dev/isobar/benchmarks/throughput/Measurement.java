package dev.isobar.benchmarks.throughput;

/**
 * One run of one side, once it is warm. The records are those of all the job's streams.
 *
 * @param cpuMicros the processor time of the side's JVMs for each record, with their collectors and compilers
 * @param bytes those sent over a network for each record
 */
record Measurement(double perSecond, double cpuMicros, double bytes) {}
