package dev.isobar.cluster.live;

import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.reading.WireReading;
import dev.isobar.cluster.reading.WorkerReading;
import dev.isobar.cluster.reading.WorkerSlot;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns one topology's successive all-time readings into {@link LiveTopology}s. For one thread at a time. */
public final class RateTracker {
    /** How long after a rebalance was seen its workers may still be restarting for it, some more than once. */
    private static final Duration REBALANCE_SPAN = Duration.ofSeconds(45);

    private static final List<Health> WORST_FIRST =
            List.of(Health.CRASH_LOOP, Health.RESTARTING, Health.SILENT, Health.STARTING, Health.RUNNING);

    private final Map<String, ComponentTracker> components = new HashMap<>();
    private final Set<WireReading> wires = new TreeSet<>(WireReading.ORDER);

    private List<WorkerTracker> workers = List.of();
    private int executors;
    private Instant rebalanceEnds = Instant.MIN;
    private int restarts;

    public LiveTopology update(TopologyReading reading) {
        return update(reading, Map.of());
    }

    /**
     * Also takes {@link Logs#launchId} for some workers, which reveals the restarts of a worker that dies before it
     * reports.
     */
    LiveTopology update(TopologyReading reading, Map<WorkerSlot, String> launchIds) {
        Instant now = reading.takenAt();
        Duration interval = reading.config().reportInterval();
        trackWorkers(reading, launchIds);
        Set<WorkerSlot> silent = workers.stream()
                .filter(worker -> worker.isSilent(now, interval))
                .map(WorkerTracker::worker)
                .collect(Collectors.toSet());

        Map<String, ComponentReading> present = new HashMap<>();
        for (ComponentReading component : reading.components()) {
            present.put(component.id(), component);
            components.computeIfAbsent(component.id(), id -> new ComponentTracker(component));
        }
        List<LiveComponent> cards = new ArrayList<>();
        components.forEach(
                (id, tracker) -> cards.add(tracker.update(present.getOrDefault(id, tracker.missing()), now, silent)));
        cards.sort(Comparator.comparing(LiveComponent::reading, ComponentReading.ORDER));

        reading.wires().forEach(wires::remove); // A later reading may know a grouping's fields.
        wires.addAll(reading.wires());
        List<LiveWire> liveWires = wires.stream()
                .filter(wire -> components.containsKey(wire.from().component()))
                .flatMap(wire -> Stream.ofNullable(components.get(wire.to())).map(tracker -> tracker.wire(wire)))
                .toList();

        Health worst = workers.stream()
                .map(worker -> worker.health(now, interval))
                .min(Comparator.comparingInt(WORST_FIRST::indexOf))
                .orElse(Health.UNSCHEDULED);
        return new LiveTopology(
                reading,
                List.copyOf(cards),
                liveWires,
                reading.workers().isEmpty() && worst != Health.CRASH_LOOP ? Health.UNSCHEDULED : worst,
                workers.stream()
                        .flatMap(worker -> worker.age(now, interval).stream())
                        .max(Comparator.naturalOrder()),
                restarts,
                Optional.empty());
    }

    void forgetSamples() {
        components.values().forEach(ComponentTracker::forgetSamples);
    }

    /** The reading's workers whose uptime alone might not show a restart. */
    List<WorkerSlot> workersNeedingLaunchId(TopologyReading reading) {
        Map<WorkerSlot, WorkerTracker> trackers = byWorker();
        return reading.workers().stream()
                .filter(worker -> Optional.ofNullable(trackers.get(worker.worker()))
                        .map(tracker -> tracker.needsLaunchId(
                                reading.takenAt(), reading.config().reportInterval()))
                        .orElse(worker.uptime().isEmpty()))
                .map(WorkerReading::worker)
                .toList();
    }

    private void trackWorkers(TopologyReading reading, Map<WorkerSlot, String> launchIds) {
        Instant now = reading.takenAt();
        boolean reshaped = !workers.isEmpty()
                && !reading.workers().isEmpty()
                && (workers.size() != reading.workers().size()
                        || executors != reading.summary().executors());
        if (reshaped || reading.summary().status() == TopologyStatus.REBALANCING) {
            rebalanceEnds = now.plus(REBALANCE_SPAN);
        }
        if (reading.workers().isEmpty()) {
            return; // Between two slots, perhaps; the history is kept for the next.
        }
        Map<WorkerSlot, WorkerTracker> trackers = byWorker();
        Set<WorkerSlot> assigned =
                reading.workers().stream().map(WorkerReading::worker).collect(Collectors.toSet());
        Iterator<WorkerTracker> displaced = workers.stream()
                .filter(tracker -> !assigned.contains(tracker.worker()))
                .toList()
                .iterator();
        List<WorkerTracker> next = new ArrayList<>();
        for (WorkerReading worker : reading.workers()) {
            WorkerTracker tracker = trackers.get(worker.worker());
            if (tracker == null) {
                tracker = displaced.hasNext() ? displaced.next() : new WorkerTracker(worker, now);
            }
            if (tracker.update(worker, Optional.ofNullable(launchIds.get(worker.worker())), now)) {
                if (now.isBefore(rebalanceEnds)) {
                    tracker.forgetRestarts();
                } else {
                    restarts++;
                }
            }
            next.add(tracker);
        }
        workers = next;
        executors = reading.summary().executors();
    }

    private Map<WorkerSlot, WorkerTracker> byWorker() {
        return workers.stream()
                .collect(Collectors.toMap(WorkerTracker::worker, tracker -> tracker, (one, other) -> one));
    }
}
