package dev.isobar.cluster.counting;

/** Raw counts, with latencies as sums of milliseconds so that they add up. {@code bundles} is as in {@code Counts}. */
public record RawCounts(
        long emitted,
        long transferred,
        long acked,
        long failed,
        long executed,
        double completeMs,
        double executeMs,
        double processMs,
        long bundles) {

    public static final RawCounts ZERO = new RawCounts(0, 0, 0, 0, 0, 0, 0, 0, 0);

    public static RawCounts emitted(long emitted, long transferred) {
        return new RawCounts(emitted, transferred, 0, 0, 0, 0, 0, 0, 0);
    }

    /** A spout's acks and fails. */
    public static RawCounts completed(long acked, long failed, double meanCompleteMs) {
        return new RawCounts(0, 0, acked, failed, 0, acked * meanCompleteMs, 0, 0, 0);
    }

    /** A bolt's executes, acks and fails. */
    public static RawCounts executed(
            long executed, long acked, long failed, double meanExecuteMs, double meanProcessMs) {
        return new RawCounts(0, 0, acked, failed, executed, 0, executed * meanExecuteMs, acked * meanProcessMs, 0);
    }

    public RawCounts plus(RawCounts other) {
        return new RawCounts(
                emitted + other.emitted,
                transferred + other.transferred,
                acked + other.acked,
                failed + other.failed,
                executed + other.executed,
                completeMs + other.completeMs,
                executeMs + other.executeMs,
                processMs + other.processMs,
                bundles + other.bundles);
    }

    /** The same, of a stream whose every tuple is a bundle. */
    RawCounts ofBundles() {
        return new RawCounts(
                emitted,
                transferred,
                acked,
                failed,
                executed,
                completeMs,
                executeMs,
                processMs,
                emitted + acked + failed + executed);
    }
}
