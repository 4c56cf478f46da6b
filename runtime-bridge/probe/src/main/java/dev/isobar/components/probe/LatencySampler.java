package dev.isobar.components.probe;

import java.util.concurrent.ThreadLocalRandom;

/** Chooses the tuples to time: all where they come slowly, and else a random few. For one thread at a time. */
public final class LatencySampler {
    private static final int LONGEST = 128;

    /** Longer than the pauses between an executor's bursts, which say nothing of its rate. */
    private static final long PERIOD_NANOS = 100_000_000;

    private static final long NANOS_PER_STEP = 2_000_000;

    private long periodStart = System.nanoTime();
    private long tuples;
    private int longest = 1;
    private int length = 1;
    private int left = 1;

    /** How many tuples the next one stands for, or 0 if it is not to be timed. */
    public int next() {
        if (--left > 0) {
            return 0;
        }
        int weight = length;
        length = after(length, System.nanoTime());
        left = length;
        return weight;
    }

    /** The length of the stride after one that ends now. It is 1 up to 1,000 tuples a second. */
    int after(int last, long now) {
        tuples += last;
        if (now - periodStart >= PERIOD_NANOS) {
            longest = (int) Math.max(1, Math.min(LONGEST, tuples * NANOS_PER_STEP / (now - periodStart)));
            periodStart = now;
            tuples = 0;
        }
        return 1 + ThreadLocalRandom.current().nextInt(longest);
    }
}
