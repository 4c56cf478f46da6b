package dev.isobar.components.probe;

import java.util.concurrent.ThreadLocalRandom;

/** Chooses the tuples to time: all where they come slowly, and else a random few. For one thread at a time. */
public final class Stride {
    private static final int LONGEST = 64;
    private static final int TUPLES_PER_STEP = 64;
    private static final long SLOW_NANOS_PER_TUPLE = 200_000;

    private int fastTuples;
    private int length = 1;
    private int left = 1;
    private long lastTimed = System.nanoTime();

    /** How many tuples the next one stands for, or 0 if it is not to be timed. */
    public int next() {
        if (--left > 0) {
            return 0;
        }
        int weight = length;
        long now = System.nanoTime();
        length = after(length, now - lastTimed);
        left = length;
        lastTimed = now;
        return weight;
    }

    /** The length of the stride after one that took this long. It grows slowly, so that no one tuple stands for much of a short burst. */
    int after(int last, long nanos) {
        boolean slow = nanos > last * SLOW_NANOS_PER_TUPLE;
        fastTuples = slow ? fastTuples / 2 : Math.min(fastTuples + last, LONGEST * TUPLES_PER_STEP);
        return slow ? 1 : 1 + ThreadLocalRandom.current().nextInt(Math.max(1, fastTuples / TUPLES_PER_STEP));
    }
}
