package dev.isobar.components.probe;

import java.util.concurrent.ThreadLocalRandom;

/** Chooses the tuples to time: all where they come slowly, and else a random few. For one thread at a time. */
public final class Stride {
    private static final int LONGEST = 64;
    private static final long SLOW_NANOS_PER_TUPLE = 200_000;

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

    /** The length of the stride after one that took this long. */
    static int after(int length, long nanos) {
        return nanos > length * SLOW_NANOS_PER_TUPLE
                ? 1
                : 1 + ThreadLocalRandom.current().nextInt(LONGEST);
    }
}
