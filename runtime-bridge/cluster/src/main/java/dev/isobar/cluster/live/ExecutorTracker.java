package dev.isobar.cluster.live;

import dev.isobar.cluster.reading.StreamId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.function.Function;

/** The intervals between one executor's last few reports, over which its rates are averaged. */
final class ExecutorTracker {
    /** Uptime is in whole seconds, so a rate over fewer than these would jump about. */
    static final int SMOOTHING_SECONDS = 5;

    /** Rates are averaged over this longer time while the latest rate differs from the average only by rounding. */
    private static final int STEADY_SECONDS = 15;

    private static final double ROUNDING_ERROR = 1.0 / (SMOOTHING_SECONDS - 1);

    /** What the executor did between two of its reports, in all and by stream. */
    record Interval(long seconds, CountDelta delta, Map<String, Double> outputs, Map<StreamId, Double> inputs) {}

    private final Deque<Interval> intervals = new ArrayDeque<>();

    void add(Interval interval) {
        intervals.addLast(interval);
        keep(STEADY_SECONDS);
        ExecutorTracker latest = new ExecutorTracker();
        latest.intervals.addAll(intervals);
        latest.keep(SMOOTHING_SECONDS);
        if (Math.abs(latest.throughput() - throughput()) > throughput() * ROUNDING_ERROR) {
            keep(SMOOTHING_SECONDS);
        }
    }

    private void keep(int seconds) {
        while (seconds() - intervals.getFirst().seconds() >= seconds) {
            intervals.removeFirst();
        }
    }

    private double throughput() {
        CountDelta rate = perSecond();
        return rate.emitted() + rate.executed();
    }

    CountDelta perSecond() {
        return intervals.stream()
                .map(Interval::delta)
                .reduce(CountDelta.NONE, CountDelta::plus)
                .times(1.0 / (double) seconds());
    }

    /** Adds its rate on each stream to the sums. */
    <K> void addRates(Function<Interval, Map<K, Double>> streams, Map<K, Double> sums) {
        double seconds = (double) seconds();
        intervals.forEach(interval ->
                streams.apply(interval).forEach((stream, count) -> sums.merge(stream, count / seconds, Double::sum)));
    }

    private long seconds() {
        return intervals.stream().mapToLong(Interval::seconds).sum();
    }
}
