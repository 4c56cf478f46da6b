package dev.isobar.cluster.live;

import dev.isobar.cluster.reading.Counts;
import java.util.OptionalLong;
import java.util.function.DoubleBinaryOperator;

/**
 * How much some counts grew.
 *
 * @param latencySumMs the complete latency of a spout's newly acked tuples, or the time that a bolt spent executing
 * @param bundled whether any of the new tuples was a bundle
 */
record CountDelta(double emitted, double acked, double failed, double executed, double latencySumMs, boolean bundled) {
    static final CountDelta NONE = new CountDelta(0, 0, 0, 0, 0, false);

    /** With {@code untilAck}, a bolt's time is its process latency. */
    static CountDelta between(Counts before, Counts after, boolean untilAck) {
        return new CountDelta(
                rise(before.emitted(), after.emitted()),
                rise(before.acked(), after.acked()),
                rise(before.failed(), after.failed()),
                rise(before.executed(), after.executed()),
                latencySum(after, untilAck) - latencySum(before, untilAck),
                after.bundles() > before.bundles());
    }

    static double rise(OptionalLong before, OptionalLong after) {
        return (double) Math.max(0, after.orElse(0) - before.orElse(0));
    }

    CountDelta plus(CountDelta other) {
        return combine(other, Double::sum);
    }

    CountDelta times(double factor) {
        return new CountDelta(
                emitted * factor, acked * factor, failed * factor, executed * factor, latencySumMs * factor, bundled);
    }

    /** Divides each field by the same field of {@code whole}. */
    CountDelta shareOf(CountDelta whole) {
        return combine(whole, (part, all) -> all == 0 ? 0 : part / all);
    }

    /** Multiplies each field by the same field of {@code share}. */
    CountDelta portion(CountDelta share) {
        return combine(share, (count, factor) -> count * factor);
    }

    private CountDelta combine(CountDelta other, DoubleBinaryOperator operator) {
        return new CountDelta(
                operator.applyAsDouble(emitted, other.emitted),
                operator.applyAsDouble(acked, other.acked),
                operator.applyAsDouble(failed, other.failed),
                operator.applyAsDouble(executed, other.executed),
                operator.applyAsDouble(latencySumMs, other.latencySumMs),
                bundled || other.bundled);
    }

    private static double latencySum(Counts counts, boolean untilAck) {
        if (untilAck) {
            return counts.processLatencyMs().orElse(0) * (double) counts.acked().orElse(0);
        }
        return counts.completeLatencyMs().orElse(0) * (double) counts.acked().orElse(0)
                + counts.executeLatencyMs().orElse(0)
                        * (double) counts.executed().orElse(0);
    }
}
