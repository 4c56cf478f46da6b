package dev.isobar.cluster.counting;

import java.time.Duration;

/** Durations as Storm takes them. */
public final class Seconds {
    private Seconds() {}

    /** Rounded up, and never negative. */
    public static int of(Duration duration) {
        return (int) Math.max(
                0, Math.min(Integer.MAX_VALUE, duration.plusNanos(999_999_999).toSeconds()));
    }

    /** For a time-out, where Storm reads 0 as "for ever". */
    public static int atLeastOne(Duration duration) {
        return Math.max(1, of(duration));
    }
}
