package dev.isobar.cluster.live;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.reading.TimeWindow;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.Worker;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** Watches one topology: each {@link #refresh()} reads it once more. For one thread at a time, such as a poller's. */
public final class TopologyWatch {
    private static final int LAUNCH_IDS_PER_REFRESH = 4;
    private static final Duration REST_AFTER_LOG_FAILURE = Duration.ofMinutes(2);

    private final Cluster cluster;
    private final String topologyId;
    private final RateTracker tracker = new RateTracker();
    private Instant logsRestUntil = Instant.MIN;

    public TopologyWatch(Cluster cluster, String topologyId) {
        this.cluster = cluster;
        this.topologyId = topologyId;
    }

    /**
     * Reads the topology. Rates appear once a later call has brought a second report.
     *
     * @throws NoSuchTopologyException once it has been killed and is gone
     */
    public LiveTopology refresh() throws ClusterException {
        TopologyReading reading = cluster.read(topologyId);
        return tracker.update(reading, launchIds(reading));
    }

    /** As {@link #refresh()}, but with the counts of a time window and their means, which costs a second reading. */
    public LiveTopology refresh(TimeWindow window) throws ClusterException {
        LiveTopology now = refresh();
        return Windowed.over(now, window == TimeWindow.ALL ? now.reading() : cluster.read(topologyId, window), window);
    }

    private Map<Worker, String> launchIds(TopologyReading reading) {
        Map<Worker, String> ids = new HashMap<>();
        if (reading.takenAt().isBefore(logsRestUntil)) {
            return ids;
        }
        try {
            for (Worker worker : tracker.doubtfulWorkers(reading).stream()
                    .limit(LAUNCH_IDS_PER_REFRESH)
                    .toList()) {
                cluster.logs().launchId(topologyId, worker).ifPresent(id -> ids.put(worker, id));
            }
        } catch (ClusterException outOfReach) {
            // The numbers are good without the logs, and a log viewer that times out must not slow every poll.
            logsRestUntil = reading.takenAt().plus(REST_AFTER_LOG_FAILURE);
        }
        return ids;
    }
}
