package dev.isobar.cluster.live;

import dev.isobar.cluster.reading.StreamId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.function.Function;

/** The steps between one executor's last few reports. */
final class ExecutorTracker {
    /** Uptime is in whole seconds, so a rate over fewer than these would jump about. */
    static final int SMOOTHING_SECONDS = 5;

    /** The span while the flow is steady: while its latest seconds differ by no more than a second's rounding could. */
    private static final int STEADY_SECONDS = 15;

    private static final double ROUNDING_ERROR = 1.0 / (SMOOTHING_SECONDS - 1);

    /** What the executor did between two of its reports, in all and by stream. */
    record Step(long seconds, CountDelta growth, Map<String, Double> outputs, Map<StreamId, Double> inputs) {}

    private final Deque<Step> steps = new ArrayDeque<>();

    void add(Step step) {
        steps.addLast(step);
        keep(STEADY_SECONDS);
        ExecutorTracker latest = new ExecutorTracker();
        latest.steps.addAll(steps);
        latest.keep(SMOOTHING_SECONDS);
        if (Math.abs(latest.flow() - flow()) > flow() * ROUNDING_ERROR) {
            keep(SMOOTHING_SECONDS);
        }
    }

    private void keep(int seconds) {
        while (seconds() - steps.getFirst().seconds() >= seconds) {
            steps.removeFirst();
        }
    }

    private double flow() {
        CountDelta rate = perSecond();
        return rate.emitted() + rate.executed();
    }

    CountDelta perSecond() {
        return steps.stream()
                .map(Step::growth)
                .reduce(CountDelta.NONE, CountDelta::plus)
                .times(1.0 / (double) seconds());
    }

    /** Adds its rate on each stream to the sums. */
    <K> void addRates(Function<Step, Map<K, Double>> streams, Map<K, Double> sums) {
        double seconds = (double) seconds();
        steps.forEach(step ->
                streams.apply(step).forEach((stream, count) -> sums.merge(stream, count / seconds, Double::sum)));
    }

    private long seconds() {
        return steps.stream().mapToLong(Step::seconds).sum();
    }
}
