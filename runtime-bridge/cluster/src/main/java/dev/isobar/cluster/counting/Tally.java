package dev.isobar.cluster.counting;

/** Raw counts, with latencies as sums of milliseconds so that they add up. */
public record Tally(
        long emitted,
        long transferred,
        long acked,
        long failed,
        long executed,
        double completeMs,
        double executeMs,
        double processMs) {

    public static final Tally ZERO = new Tally(0, 0, 0, 0, 0, 0, 0, 0);

    public static Tally emitted(long emitted, long transferred) {
        return new Tally(emitted, transferred, 0, 0, 0, 0, 0, 0);
    }

    /** What became of a spout's tuples. */
    public static Tally completed(long acked, long failed, double meanCompleteMs) {
        return new Tally(0, 0, acked, failed, 0, acked * meanCompleteMs, 0, 0);
    }

    /** What a bolt did with its input. */
    public static Tally executed(long executed, long acked, long failed, double meanExecuteMs, double meanProcessMs) {
        return new Tally(0, 0, acked, failed, executed, 0, executed * meanExecuteMs, acked * meanProcessMs);
    }

    public Tally plus(Tally other) {
        return new Tally(
                emitted + other.emitted,
                transferred + other.transferred,
                acked + other.acked,
                failed + other.failed,
                executed + other.executed,
                completeMs + other.completeMs,
                executeMs + other.executeMs,
                processMs + other.processMs);
    }
}
