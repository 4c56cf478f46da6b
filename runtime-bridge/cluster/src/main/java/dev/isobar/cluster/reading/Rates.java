package dev.isobar.cluster.reading;

import java.util.OptionalDouble;

/**
 * What a component or an executor is doing now, over its last few seconds of reports. Absent until two reports have
 * been seen, and again when reports stop.
 *
 * @param throughput tuples per second: emitted by a spout, executed by a bolt
 * @param latencyMs the kind that {@code ComponentReading.latencyMs()} gives; absent while nothing flows
 * @param load the share of its time that a bolt's busiest executor spends executing, from 0 to 1
 * @param bundled whether bundles were among the tuples of these seconds, so that the rates are not of records
 */
public record Rates(
        OptionalDouble throughput,
        OptionalDouble emitted,
        OptionalDouble acked,
        OptionalDouble failed,
        OptionalDouble latencyMs,
        OptionalDouble load,
        boolean bundled) {

    public static final Rates UNKNOWN = new Rates(
            OptionalDouble.empty(),
            OptionalDouble.empty(),
            OptionalDouble.empty(),
            OptionalDouble.empty(),
            OptionalDouble.empty(),
            OptionalDouble.empty(),
            false);
}
