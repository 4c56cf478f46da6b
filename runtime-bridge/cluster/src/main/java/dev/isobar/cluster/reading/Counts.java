package dev.isobar.cluster.reading;

import java.util.OptionalDouble;
import java.util.OptionalLong;

/**
 * Tuples counted and their mean latencies. A value is absent if it is not known yet, does not apply (a spout executes
 * nothing), is not tracked (see {@link TopologyConfig#tracksAcks()}) or is the mean of nothing.
 *
 * @param bundles how many of the emits, acks, fails and executes were of a bundle of records, which Storm counts as one tuple.
 *     Always 0 from the probe, which counts the records. Storm UI does not tell it for an executor
 */
public record Counts(
        OptionalLong emitted,
        OptionalLong transferred,
        OptionalLong acked,
        OptionalLong failed,
        OptionalLong executed,
        OptionalDouble completeLatencyMs,
        OptionalDouble executeLatencyMs,
        OptionalDouble processLatencyMs,
        long bundles) {

    public static final Counts UNKNOWN = new Counts(
            OptionalLong.empty(),
            OptionalLong.empty(),
            OptionalLong.empty(),
            OptionalLong.empty(),
            OptionalLong.empty(),
            OptionalDouble.empty(),
            OptionalDouble.empty(),
            OptionalDouble.empty(),
            0);

    /** Whether these are counts of tuples that are not counts of records. */
    public boolean bundled() {
        return bundles > 0;
    }
}
