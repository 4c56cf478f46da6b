package dev.isobar.cluster.live;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.probe.ProbeFeed;
import dev.isobar.cluster.probe.ProbeSignal;
import dev.isobar.cluster.reading.TimeWindow;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.WorkerSlot;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
    private Instant probedAt = Instant.MIN;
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
        if (last == null || System.nanoTime() - stormReadNanos >= stormAge.toNanos()) {
            return askStorm(true);
        }
        if (!last.reading().config().hasProbe()) {
            return judged(last, sinceStormWasRead());
        }
        // Only Storm can say whether a worker that has stopped or started again did so for a kill or a rebalance.
        return pollProbe(last.reading()) ? askStorm(false) : judged(last, sinceStormWasRead());
    }

    private LiveTopology askStorm(boolean withProbe) throws ClusterException {
        TopologyReading reading = cluster.read(topologyId);
        stormReadNanos = System.nanoTime();
        windows.clear();
        if (withProbe && reading.config().hasProbe()) {
            pollProbe(reading);
        }
        LiveTopology tracked = tracker.track(reading, launchIds(reading));
        storm = tracked;
        return judged(tracked, reading.config().hasProbe() ? sinceStormWasRead() : Duration.ZERO);
    }

    /** Returns whether a worker has stopped or started again since the last poll. */
    private boolean pollProbe(TopologyReading reading) {
        return probe.poll(cluster.logs(), reading, () -> reading.takenAt().plus(sinceStormWasRead()));
    }

    private Duration sinceStormWasRead() {
        return Duration.ofNanos(System.nanoTime() - stormReadNanos);
    }

    private LiveTopology judged(LiveTopology tracked, Duration later) {
        TopologyReading reading = tracked.reading();
        Instant now = reading.takenAt().plus(later);
        Instant clusterTime = reading.clusterTime().plus(later);
        LiveTopology fromStorm = tracked.agedBy(later);
        if (!reading.config().hasProbe()) {
            return tracker.judged(fromStorm, clusterTime, Map.of(), Optional.empty());
        }
        Map<WorkerSlot, ProbeSignal> signals = probe.signals(reading, now);
        Optional<LiveTopology> probed = probe.over(
                        reading,
                        tracked.components().stream()
                                .map(LiveComponent::reading)
                                .toList(),
                        now)
                .map(numbers -> probeTracker.over(tracked, numbers));
        if (probed.isPresent()) {
            probedAt = now.minus(probed.get().age().orElseThrow());
        }
        LiveTopology live = tracker.judged(
                probed.orElse(probe.isNewerFormat() ? fromStorm.withNewerProbe() : fromStorm),
                clusterTime,
                signals,
                probe.failure());
        // Storm's rates are means up to its last report, and so can be of a time before the probe's last numbers.
        boolean superseded = probed.isEmpty()
                && (live.verdict().cause().isOfWorkers()
                        || now.minus(live.age().orElse(Duration.ZERO)).isBefore(probedAt));
        return superseded ? live.withoutRates() : live;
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
        Map<WorkerSlot, String> ids =
                new HashMap<>(probe.launchIds(reading.takenAt().plus(sinceStormWasRead())));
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
