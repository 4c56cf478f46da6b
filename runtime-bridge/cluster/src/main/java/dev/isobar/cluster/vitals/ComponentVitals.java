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
public record ComponentVitals(List<ExecutorVitals> executors, Optional<Percentiles> latency, List<HotKey> hotKeys) {
    /** The busiest executor's share. */
    public double busy() {
        return executors.stream().mapToDouble(ExecutorVitals::busy).max().orElse(0);
    }

    /** The share of the executor that waits most. */
    public double backPressured() {
        return executors.stream()
                .mapToDouble(ExecutorVitals::backPressured)
                .max()
                .orElse(0);
    }

    /** The share of the spout's executor that waits most for its pending tuples. */
    public double throttled() {
        return executors.stream().mapToDouble(ExecutorVitals::throttled).max().orElse(0);
    }

    /** The tuples that wait for it, on all its inputs. */
    public long queued() {
        return executors.stream().mapToLong(ExecutorVitals::queued).sum();
    }
}
