package dev.isobar.benchmarks.input;

import java.util.SplittableRandom;

/** Random values that depend only on their arguments, so that any task can make any record. */
final class Noise {
    private static final int MAX_FIELDS = 16;

    private Noise() {}

    /** From 0 to {@code bound - 1}. The fields of one record are independent of one another. */
    static int draw(long number, int field, int bound) {
        return (int) (((mix(number * MAX_FIELDS + field) >>> 32) * bound) >>> 32);
    }

    static long mix(long value) {
        return new SplittableRandom(value).nextLong();
    }
}
