package dev.isobar.components.probe;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLongArray;

/** A latency histogram with eight buckets for each power of two, so that a percentile is accurate to 7%. */
final class Histogram {
    private static final int FINE_BITS = 3;
    private static final int FINE = 1 << FINE_BITS;

    /** About 37 minutes. */
    private static final int LONGEST_BITS = 41;

    private final AtomicLongArray buckets = new AtomicLongArray((LONGEST_BITS - FINE_BITS + 1) * FINE);

    void add(long nanos, int weight) {
        long time = Math.max(0, Math.min(nanos, (1L << LONGEST_BITS) - 1));
        int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(time) - FINE_BITS - 1);
        buckets.addAndGet(shift * FINE + (int) (time >> shift), weight);
    }

    /** Counts by the middle of their bucket, in nanoseconds. */
    Map<Long, Long> snapshot() {
        Map<Long, Long> counts = new LinkedHashMap<>();
        for (int i = 0; i < buckets.length(); i++) {
            long count = buckets.get(i);
            if (count > 0) {
                int shift = Math.max(0, i / FINE - 1);
                long start = (long) (i - shift * FINE) << shift;
                counts.put(start + (1L << shift) / 2, count);
            }
        }
        return counts;
    }
}
