package dev.isobar.cluster.live;

import dev.isobar.cluster.reading.Counts;
import java.util.OptionalLong;

/**
 * How much some counts grew.
 *
 * @param latencySumMs the complete latency of a spout's newly acked tuples, or the time that a bolt spent executing
 */
record CountDelta(double emitted, double acked, double failed, double executed, double latencySumMs) {
    static final CountDelta NONE = new CountDelta(0, 0, 0, 0, 0);

    /** With {@code untilAck}, a bolt's time is its process latency. */
    static CountDelta between(Counts before, Counts after, boolean untilAck) {
        return new CountDelta(
                rise(before.emitted(), after.emitted()),
                rise(before.acked(), after.acked()),
                rise(before.failed(), after.failed()),
                rise(before.executed(), after.executed()),
                latencySum(after, untilAck) - latencySum(before, untilAck));
    }

    static double rise(OptionalLong before, OptionalLong after) {
        return (double) Math.max(0, after.orElse(0) - before.orElse(0));
    }

    CountDelta plus(CountDelta other) {
        return new CountDelta(
                emitted + other.emitted,
                acked + other.acked,
                failed + other.failed,
                executed + other.executed,
                latencySumMs + other.latencySumMs);
    }

    CountDelta times(double factor) {
        return new CountDelta(
                emitted * factor, acked * factor, failed * factor, executed * factor, latencySumMs * factor);
    }

    /** Divides each field by the same field of {@code whole}. */
    CountDelta shareOf(CountDelta whole) {
        return new CountDelta(
                share(emitted, whole.emitted),
                share(acked, whole.acked),
                share(failed, whole.failed),
                share(executed, whole.executed),
                share(latencySumMs, whole.latencySumMs));
    }

    /** Multiplies each field by the same field of {@code share}. */
    CountDelta portion(CountDelta share) {
        return new CountDelta(
                emitted * share.emitted,
                acked * share.acked,
                failed * share.failed,
                executed * share.executed,
                latencySumMs * share.latencySumMs);
    }

    private static double share(double part, double whole) {
        return whole == 0 ? 0 : part / whole;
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
