package dev.isobar.cluster.vitals;

import java.util.List;
import java.util.Optional;

/**
 * One spout or bolt.
 *
 * @param executors by first task
 * @param latency of a spout's tuples to their completion, or of a bolt's work on one; absent while nothing flows
 * @param hotKeys the commonest keys of a bolt's fields groupings, the hottest first
 */
public record ComponentVitals(
        List<ExecutorVitals> executors,
        Optional<Percentiles> latency,
        List<HotKey> hotKeys,
        ComponentProgress progress) {
    public ComponentVitals(List<ExecutorVitals> executors, Optional<Percentiles> latency, List<HotKey> hotKeys) {
        this(executors, latency, hotKeys, ComponentProgress.NONE);
    }

    /** The share of its time that the busiest executor works. */
    public double busy() {
        return executors.stream().mapToDouble(ExecutorVitals::busy).max().orElse(0);
    }

    /** The highest share of its time that an executor waits for a full queue downstream. */
    public double backPressured() {
        return executors.stream()
                .mapToDouble(ExecutorVitals::backPressured)
                .max()
                .orElse(0);
    }

    /** The highest share of its time that a spout's executor waits because of max spout pending. */
    public double throttled() {
        return executors.stream().mapToDouble(ExecutorVitals::throttled).max().orElse(0);
    }

    /** The highest share of its time that an executor spends on tick tuples. */
    public double ticks() {
        return executors.stream().mapToDouble(ExecutorVitals::ticks).max().orElse(0);
    }

    /** The tuples in the input queues of all the component's executors. */
    public long queued() {
        return executors.stream().mapToLong(ExecutorVitals::queued).sum();
    }
}
