package dev.isobar.components.probe;

import java.util.Map;

/** A sum of times, and how many it holds. */
final class Mean {
    // A long would overflow: many tuples are in flight at once, so their times add up faster than the clock runs.
    private double nanos;
    private long count;

    synchronized void add(long time, int weight) {
        nanos += (double) time * weight;
        count += weight;
    }

    synchronized Map<String, Object> snapshot() {
        return Map.of("nanos", nanos, "count", count);
    }
}
