package dev.isobar.cluster.vitals;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * What a stateful step holds.
 *
 * @param watermark the lowest of its tasks; absent without event time, and until every input has given one
 * @param heldFor how long {@code heldBy} has been stuck; zero while it is merely quiet, or is catching up
 * @param heldBy the input, and its split where that is known, that keeps a window open although later records have come
 * @param openWindows counting each key's separately
 * @param full whether a task has reached its limit and takes no more records
 * @param fullness the share of its limit that the fullest task holds, from 0 to 1
 */
public record StateVitals(
        Optional<Instant> watermark,
        Duration heldFor,
        Optional<String> heldBy,
        long openWindows,
        long keys,
        long bytes,
        boolean full,
        double fullness) {
    /** For a state of which it is only known whether it is full. */
    public StateVitals(
            Optional<Instant> watermark,
            Duration heldFor,
            Optional<String> heldBy,
            long openWindows,
            long keys,
            long bytes,
            boolean full) {
        this(watermark, heldFor, heldBy, openWindows, keys, bytes, full, full ? 1 : 0);
    }
}
