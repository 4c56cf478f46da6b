package dev.isobar.cluster.vitals;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * What a stateful step holds.
 *
 * @param watermark the lowest of its tasks; absent without event time, and until every input has given one
 * @param heldFor how long the watermark has stood still while another input or split was ahead of it
 * @param heldBy the input, and its split where that is known, that the watermark waits for
 * @param full whether a task has reached its limit and takes no more records
 */
public record StateVitals(
        Optional<Instant> watermark,
        Duration heldFor,
        Optional<String> heldBy,
        long openWindows,
        long keys,
        long bytes,
        boolean full) {}
