package dev.isobar.components.probe;

import java.util.concurrent.ThreadLocalRandom;

/** Chooses the tuples to time: all of them at low rates, and a random sample at high rates. Not thread-safe. */
public final class LatencySampler {
    private static final int MAX_GAP = 1_024;

    /** Longer than the pauses between an executor's bursts, which say nothing of its rate. */
    private static final long PERIOD_NANOS = 100_000_000;

    private static final long NANOS_PER_STEP = 2_000_000;

    private long periodStart = System.nanoTime();
    private long tuples;
    private int longestGap = 1;
    private int gap = 1;
    private int left = 1;

    /** The weight of the next tuple, which is how many tuples it represents; 0 if it is not to be timed. */
    public int next() {
        if (--left > 0) {
            return 0;
        }
        int weight = gap;
        gap = after(gap, System.nanoTime());
        left = gap;
        return weight;
    }

    /** The number of tuples until the next sample, given the previous gap. It is 1 up to 1,000 tuples a second. */
    int after(int last, long now) {
        tuples += last;
        if (now - periodStart >= PERIOD_NANOS) {
            longestGap = (int) Math.max(1, Math.min(MAX_GAP, tuples * NANOS_PER_STEP / (now - periodStart)));
            periodStart = now;
            tuples = 0;
        }
        return 1 + ThreadLocalRandom.current().nextInt(longestGap);
    }
}
