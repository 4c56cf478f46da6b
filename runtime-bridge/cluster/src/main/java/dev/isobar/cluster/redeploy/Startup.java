package dev.isobar.cluster.redeploy;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.Causes;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.NoSuchTopologyException;
import dev.isobar.cluster.failure.PollingDeadline;
import dev.isobar.cluster.live.Health;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.TopologyWatch;
import dev.isobar.cluster.reading.TopologySummary;
import java.time.Duration;
import java.util.Optional;

/** Watches a topology that has just been submitted, until it has started or failed to. */
public final class Startup {
    public static final Duration USUAL_LIMIT = Duration.ofMinutes(3);

    /** A worker can report before its components are prepared, and for some seconds after one has thrown. */
    private static final Duration SETTLED = Duration.ofSeconds(10);

    private static final Duration SETTLED_AFTER_TROUBLE = Duration.ofSeconds(30);
    private static final Duration INTERVAL = Duration.ofSeconds(1);

    private Startup() {}

    /**
     * Returns a sentence that says why the topology did not start; empty once every worker has stayed up.
     *
     * @throws ClusterException if the topology is killed, or the cluster still cannot be read when the time is up
     */
    public static Optional<String> await(Cluster cluster, TopologySummary topology, Duration limit)
            throws ClusterException, InterruptedException {
        TopologyWatch watch = new TopologyWatch(cluster, topology.id());
        PollingDeadline deadline = new PollingDeadline(limit, INTERVAL);
        while (true) {
            LiveTopology live;
            try {
                live = watch.refresh();
            } catch (ClusterException e) {
                if (e instanceof NoSuchTopologyException || !deadline.pause()) {
                    throw e;
                }
                continue;
            }
            if (hasSettled(live)) {
                return Optional.empty();
            }
            if (live.health() == Health.CRASH_LOOP || !deadline.pause()) {
                return Optional.of("\"%s\" did not start: %s.%s"
                        .formatted(
                                topology.name(),
                                reason(live.health(), limit),
                                lastError(live).orElse("")));
            }
        }
    }

    private static boolean hasSettled(LiveTopology live) {
        Duration needed = live.restarts() > 0 || lastError(live).isPresent() ? SETTLED_AFTER_TROUBLE : SETTLED;
        return live.health() == Health.RUNNING
                && live.reading().workers().stream()
                        .allMatch(
                                worker -> worker.uptime().orElse(Duration.ZERO).compareTo(needed) >= 0);
    }

    private static String reason(Health health, Duration limit) {
        return switch (health) {
            case CRASH_LOOP -> "a worker keeps restarting";
            case UNSCHEDULED -> "it was given no slot in %d s".formatted(limit.toSeconds());
            default -> "its workers were not all up after %d s".formatted(limit.toSeconds());
        };
    }

    /** The last error of a component, as a sentence with a leading space. */
    public static Optional<String> lastError(LiveTopology live) {
        return live.reading().components().stream()
                .flatMap(component -> component.lastError().stream()
                        .map(error ->
                                " \"%s\" reported: %s.".formatted(component.id(), Causes.firstLine(error.headline()))))
                .findFirst();
    }
}
