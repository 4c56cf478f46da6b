package dev.isobar.cluster.live;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.probe.ProbeFeed;
import dev.isobar.cluster.reading.TimeWindow;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.WorkerSlot;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Watches one topology: each {@link #refresh()} reads it once more. For one thread at a time, such as a poller's. */
public final class TopologyWatch {
    private static final int LAUNCH_IDS_PER_REFRESH = 4;
    private static final Duration LOG_FAILURE_BACK_OFF = Duration.ofMinutes(2);

    private final Cluster cluster;
    private final String topologyId;
    private final RateTracker tracker = new RateTracker();
    private final ProbeFeed probe = new ProbeFeed();
    private final ProbeTracker probeTracker = new ProbeTracker();
    private final Map<TimeWindow, TopologyReading> windows = new EnumMap<>(TimeWindow.class);
    private final Duration stormInterval;
    private Instant logsRetryAt = Instant.MIN;
    private @Nullable LiveTopology storm;
    private long stormReadNanos;

    public TopologyWatch(Cluster cluster, String topologyId) {
        this(cluster, topologyId, Duration.ZERO);
    }

    /** Asks Storm at most once in the interval. A refresh in between reads only the probe, which costs far less. */
    public TopologyWatch(Cluster cluster, String topologyId, Duration stormInterval) {
        this.stormInterval = stormInterval;
        this.cluster = cluster;
        this.topologyId = topologyId;
    }

    /**
     * Reads the topology. Without the probe, rates appear once a later call has brought a second report.
     *
     * @throws NoSuchTopologyException once it has been killed and is gone
     */
    public LiveTopology refresh() throws ClusterException {
        return refresh(stormInterval);
    }

    /** Drops the samples for charts, which are most of a watch's memory. */
    public void forgetSamples() {
        tracker.forgetSamples();
        probeTracker.forgetSamples();
    }

    /** As {@link #refresh()}, but asks Storm only if its last answer is at least this old. */
    public LiveTopology refresh(Duration stormAge) throws ClusterException {
        LiveTopology last = storm;
        LiveTopology live =
                last == null || System.nanoTime() - stormReadNanos >= stormAge.toNanos() ? askStorm() : last;
        if (!live.reading().config().hasProbe()) {
            return live;
        }
        InstantSource clock = () -> live.reading().takenAt().plusNanos(System.nanoTime() - stormReadNanos);
        probe.poll(cluster.logs(), live.reading(), clock);
        return probe.over(
                        live.reading(),
                        live.components().stream().map(LiveComponent::reading).toList(),
                        clock.instant())
                .map(probed -> probeTracker.over(live, probed))
                .orElse(probe.isNewerFormat() ? live.withNewerProbe() : live);
    }

    private LiveTopology askStorm() throws ClusterException {
        TopologyReading reading = cluster.read(topologyId);
        stormReadNanos = System.nanoTime();
        windows.clear();
        storm = tracker.update(reading, launchIds(reading));
        return storm;
    }

    /** What {@link #refresh()} gave, with the counts of a time window and their means, which costs a second reading. */
    public LiveTopology over(LiveTopology now, TimeWindow window) throws ClusterException {
        return TimeWindowView.over(now, window == TimeWindow.ALL ? now.reading() : countsOf(window), window);
    }

    private TopologyReading countsOf(TimeWindow window) throws ClusterException {
        TopologyReading reading = windows.get(window);
        if (reading == null) {
            reading = cluster.read(topologyId, window);
            windows.put(window, reading);
        }
        return reading;
    }

    private Map<WorkerSlot, String> launchIds(TopologyReading reading) {
        List<WorkerSlot> needingId = tracker.workersNeedingLaunchId(reading);
        Map<WorkerSlot, String> ids = new HashMap<>(probe.launchIds(reading.takenAt()));
        // The supervisor's file shows a new launch before the probe does. Alternating between the two would count false
        // restarts.
        needingId.forEach(ids::remove);
        if (reading.takenAt().isBefore(logsRetryAt)) {
            return ids;
        }
        try {
            for (WorkerSlot worker :
                    needingId.stream().limit(LAUNCH_IDS_PER_REFRESH).toList()) {
                cluster.logs().launchId(topologyId, worker).ifPresent(id -> ids.put(worker, id));
            }
        } catch (ClusterException outOfReach) {
            // The numbers are good without the logs, and a log viewer that times out must not slow every poll.
            logsRetryAt = reading.takenAt().plus(LOG_FAILURE_BACK_OFF);
        }
        return ids;
    }
}
