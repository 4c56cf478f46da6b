package dev.isobar.cluster.live;

import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.Counts;
import dev.isobar.cluster.reading.WorkerReading;
import dev.isobar.cluster.reading.WorkerSlot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The rates of a component of which only the totals are known, as for one whose page Storm UI cannot give. The clock is
 * the uptime of its workers, so two totals are compared once each of them has reported again.
 */
final class TotalsTracker {
    private Counts base = Counts.UNKNOWN;
    private Map<WorkerSlot, Long> baseUptimes = Map.of();
    private Optional<ExecutorTracker> intervals = Optional.empty();

    /** Returns whether there was a new interval. */
    boolean advance(ComponentReading reading, List<WorkerReading> hosts) {
        Map<WorkerSlot, Long> uptimes = new HashMap<>();
        hosts.forEach(host -> host.uptime().ifPresent(uptime -> uptimes.put(host.worker(), uptime.toSeconds())));
        List<Long> elapsed = uptimes.entrySet().stream()
                .map(host -> host.getValue() - baseUptimes.getOrDefault(host.getKey(), Long.MAX_VALUE))
                .toList();
        boolean continues = !base.equals(Counts.UNKNOWN)
                && !reading.counts().equals(Counts.UNKNOWN)
                && !elapsed.isEmpty()
                && elapsed.size() == hosts.size()
                && elapsed.size() == baseUptimes.size()
                && elapsed.stream().allMatch(seconds -> seconds >= 0);
        if (continues && elapsed.contains(0L)) {
            return false;
        }
        intervals = continues ? intervals.or(() -> Optional.of(new ExecutorTracker())) : Optional.empty();
        intervals.ifPresent(tracker -> tracker.add(new ExecutorTracker.Interval(
                elapsed.stream().mapToLong(Long::longValue).sum() / elapsed.size(),
                CountDelta.between(base, reading.counts(), reading.worksAfterExecute()),
                Map.of(),
                Map.of())));
        base = reading.counts();
        baseUptimes = uptimes;
        return continues;
    }

    /** Of all its executors together. */
    Optional<CountDelta> perSecond() {
        return intervals.map(ExecutorTracker::perSecond);
    }
}
