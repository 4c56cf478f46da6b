package dev.isobar.cluster.reading;

import java.util.OptionalDouble;
import java.util.OptionalLong;

/**
 * Tuples counted and their mean latencies. A value is absent if it is not known yet, does not apply (a spout executes
 * nothing), is not tracked (see {@link TopologyConfig#tracksAcks()}) or is the mean of nothing.
 */
public record Counts(
        OptionalLong emitted,
        OptionalLong transferred,
        OptionalLong acked,
        OptionalLong failed,
        OptionalLong executed,
        OptionalDouble completeLatencyMs,
        OptionalDouble executeLatencyMs,
        OptionalDouble processLatencyMs) {

    public static final Counts UNKNOWN = new Counts(
            OptionalLong.empty(),
            OptionalLong.empty(),
            OptionalLong.empty(),
            OptionalLong.empty(),
            OptionalLong.empty(),
            OptionalDouble.empty(),
            OptionalDouble.empty(),
            OptionalDouble.empty());
}
