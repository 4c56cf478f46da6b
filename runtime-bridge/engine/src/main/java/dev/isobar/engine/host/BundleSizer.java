package dev.isobar.engine.host;

import java.util.concurrent.TimeUnit;

/**
 * Decides from the rate of its acks how many records a source task reads for one bundle, and how many it has under way. Both
 * are what the topology gets through in a fixed time, so a slow bolt is never handed more than it can finish promptly.
 */
final class BundleSizer {
    /** Below this many records a second, each is a tuple of its own. */
    private static final double LEAST_RATE = 2_000;

    private static final double SECONDS_PER_BUNDLE = 0.002;
    private static final double SECONDS_UNDER_WAY = 0.25;
    private static final long MOST_BYTES_UNDER_WAY = 16 << 20;
    private static final long PERIOD_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    /** The share of the rate that is kept from one period to the next. */
    private static final double DECAY = 0.8;

    private final int maxPending;
    private long periodStart;
    private long acked;
    private double rate;

    BundleSizer(int maxPending, long nanos) {
        this.maxPending = maxPending;
        this.periodStart = nanos;
    }

    void acked(int records) {
        acked += records;
    }

    /** 1 for no bundle. */
    int size(long nanos) {
        long passed = nanos - periodStart;
        if (passed >= PERIOD_NANOS) {
            double kept = Math.pow(DECAY, (double) passed / PERIOD_NANOS);
            rate = kept * rate + (1 - kept) * (double) acked * 1e9 / (double) passed;
            periodStart = nanos;
            acked = 0;
        }
        return rate < LEAST_RATE ? 1 : (int) Math.min(Bundle.MOST_RECORDS, rate * SECONDS_PER_BUNDLE);
    }

    /** Whether to read more, with these records under way, of which those in bundles take this many bytes. */
    boolean hasRoom(int records, long bytes) {
        return records < maxPending
                || (rate >= LEAST_RATE && records < rate * SECONDS_UNDER_WAY && bytes < MOST_BYTES_UNDER_WAY);
    }
}
