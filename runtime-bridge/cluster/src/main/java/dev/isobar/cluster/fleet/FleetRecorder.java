package dev.isobar.cluster.fleet;

import static java.util.Objects.requireNonNull;

import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.cluster.history.Recording;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.reading.TopologySummary;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Records the history of a fleet's topologies. Not thread-safe. */
public final class FleetRecorder implements AutoCloseable {
    private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(5);
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);
    /** All topologies share one file of limited size, so those of a large fleet are recorded less often. */
    private static final Duration PAUSE_PER_EXECUTOR = Duration.ofMillis(20);

    /** What is recorded at once when it changes. */
    private record Condition(Verdict.Cause cause, TopologyStatus status, int executors, int restarts) {}

    private record Recorded(String name, Recording recording, Instant at, Condition condition) {}

    private final String cluster;
    private final History history;
    private final Map<String, Recorded> runs = new HashMap<>();

    /** {@code cluster} is as a {@link HistoryKey} names it. */
    public FleetRecorder(String cluster, History history) {
        this.cluster = cluster;
        this.history = history;
    }

    /** A run that has left the fleet is marked as killed, if its name is still {@code watched}. */
    public void see(Fleet fleet, Predicate<String> watched, Instant now) {
        if (fleet.unreachable().isPresent()) {
            return;
        }
        Set<String> listed = fleet.topologies().stream()
                .map(topology -> topology.summary().id())
                .collect(Collectors.toSet());
        for (String id : List.copyOf(runs.keySet())) {
            if (!listed.contains(id)) {
                Recorded left = requireNonNull(runs.remove(id));
                if (watched.test(left.name())) {
                    left.recording().gone(now);
                }
                left.recording().close();
            }
        }
        Duration bySize = PAUSE_PER_EXECUTOR.multipliedBy(fleet.topologies().stream()
                .mapToLong(topology -> topology.summary().executors())
                .sum());
        Duration pause = Collections.min(List.of(LONGEST_PAUSE, Collections.max(List.of(SHORTEST_PAUSE, bySize))));
        fleet.topologies().forEach(topology -> topology.live().ifPresent(live -> see(topology, live, pause)));
    }

    @Override
    public void close() {
        runs.values().forEach(run -> run.recording().close());
    }

    private void see(FleetTopology topology, LiveTopology live, Duration pause) {
        TopologySummary summary = live.reading().summary();
        Instant at = live.reading().takenAt();
        Condition condition =
                new Condition(topology.verdict().cause(), summary.status(), summary.executors(), live.restarts());
        Recorded last = runs.get(topology.summary().id());
        if (last == null
                || !last.condition().equals(condition)
                || Duration.between(last.at(), at).abs().compareTo(pause) >= 0) {
            Recording recording =
                    last == null ? history.record(new HistoryKey(cluster, topology.name())) : last.recording();
            recording.see(live);
            runs.put(topology.summary().id(), new Recorded(topology.name(), recording, at, condition));
        }
    }
}
