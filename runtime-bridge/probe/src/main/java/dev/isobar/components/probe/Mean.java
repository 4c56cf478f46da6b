package dev.isobar.components.probe;

import dev.isobar.components.probe.protocol.ProbeReport;

/** A running sum and count of latencies. */
final class Mean {
    // A long would overflow: many tuples are in flight at once, so their times add up faster than the clock runs.
    private double nanos;
    private long count;

    synchronized void add(long time, int weight) {
        nanos += (double) time * weight;
        count += weight;
    }

    synchronized ProbeReport.Mean snapshot() {
        return new ProbeReport.Mean(nanos, count);
    }
}
