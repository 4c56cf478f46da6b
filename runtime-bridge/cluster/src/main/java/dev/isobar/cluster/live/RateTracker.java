package dev.isobar.cluster.live;

import dev.isobar.cluster.health.HealthEvidence;
import dev.isobar.cluster.health.HealthJudge;
import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.health.WorkerEvidence;
import dev.isobar.cluster.probe.ProbeSignal;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.reading.WireReading;
import dev.isobar.cluster.reading.WorkerReading;
import dev.isobar.cluster.reading.WorkerSlot;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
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
    /** A worker's probe starts once all its executors have. */
    private static final Duration PROBE_START = Duration.ofSeconds(30);

    private final Map<String, ComponentTracker> components = new HashMap<>();
    private final Set<WireReading> wires = new TreeSet<>(WireReading.ORDER);

    private List<WorkerTracker> workers = List.of();
    private int executors;
    private final PollGaps gaps = new PollGaps();
    private final HealthJudge judge = new HealthJudge();
    private Optional<Instant> rebalanceSeenAt = Optional.empty();
    private Instant readAt = Instant.MIN;
    private Duration interval = Duration.ZERO;
    private int restarts;

    public LiveTopology update(TopologyReading reading) {
        return update(reading, Map.of());
    }

    /**
     * Also takes {@link Logs#launchId} for some workers, which reveals the restarts of a worker that dies before it
     * reports.
     */
    LiveTopology update(TopologyReading reading, Map<WorkerSlot, String> launchIds) {
        return judged(track(reading, launchIds), reading.clusterTime(), Map.of(), Optional.empty());
    }

    /**
     * Gives the numbers their verdict.
     *
     * @param live what {@link #track} gave, or that with the probe's numbers
     * @param signals by worker; empty for a topology with no probe
     * @param unreadable why the probe's reports cannot be read, if they cannot
     */
    LiveTopology judged(
            LiveTopology live, Instant clusterTime, Map<WorkerSlot, ProbeSignal> signals, Optional<String> unreadable) {
        Instant now = live.reading().takenAt();
        List<WorkerEvidence> evidence = workers.stream()
                .map(worker -> worker.evidence(now, interval, Optional.ofNullable(signals.get(worker.worker()))))
                .toList();
        Optional<String> probeFault = live.vitals().isPresent()
                        && signals.values().stream().allMatch(signal -> signal.state() == ProbeSignal.State.HEARD)
                ? Optional.empty()
                : evidence.stream()
                        .flatMap(worker -> Stream.ofNullable(signals.get(worker.worker()))
                                .flatMap(signal -> fault(worker, signal, unreadable).stream()))
                        .findFirst();
        return live.with(judge.judge(new HealthEvidence(
                now,
                clusterTime,
                new TopologyReading(
                        live.reading().summary(),
                        now,
                        live.reading().config(),
                        live.components().stream().map(LiveComponent::reading).toList(),
                        live.wires().stream().map(LiveWire::wire).toList(),
                        live.reading().workers()),
                live.components().stream().collect(Collectors.toMap(LiveComponent::id, LiveComponent::rates)),
                live.age().orElse(Duration.ZERO),
                live.vitals(),
                evidence,
                rebalanceSeenAt.map(at -> Duration.between(at, now)),
                probeFault)));
    }

    private static Optional<String> fault(WorkerEvidence worker, ProbeSignal signal, Optional<String> unreadable) {
        return switch (signal.state()) {
            case HEARD, UNDATED -> Optional.empty();
            case UNREADABLE -> unreadable;
            case STOPPED, ABSENT ->
                Optional.of("The worker on %s reports to Storm, but its probe writes nothing. Its log may say why."
                                .formatted(worker.worker()))
                        .filter(any -> worker.presence() == WorkerEvidence.Presence.UP
                                && worker.span().compareTo(PROBE_START) > 0);
        };
    }

    /** Storm's numbers, which have yet to be {@link #judged}. */
    LiveTopology track(TopologyReading reading, Map<WorkerSlot, String> launchIds) {
        Instant now = reading.takenAt();
        interval = reading.config().reportInterval();
        Duration gap = gaps.before(now);
        trackWorkers(reading, launchIds);
        readAt = now;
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
        components.forEach((id, tracker) -> {
            ComponentReading component = present.getOrDefault(id, tracker.missing());
            if (!gap.isZero()) {
                tracker.interrupt(now.minus(gap.dividedBy(2)));
            }
            if (gap.compareTo(interval) > 0) {
                tracker.restartFrom(component);
            }
            cards.add(tracker.update(component, reading.workers(), now, silent));
        });
        cards.sort(Comparator.comparing(LiveComponent::reading, ComponentReading.ORDER));

        reading.wires().forEach(wires::remove); // A later reading may know a grouping's fields.
        wires.addAll(reading.wires());
        List<LiveWire> liveWires = wires.stream()
                .filter(wire -> components.containsKey(wire.from().component()))
                .flatMap(wire -> Stream.ofNullable(components.get(wire.to())).map(tracker -> tracker.wire(wire)))
                .toList();

        return new LiveTopology(
                reading,
                List.copyOf(cards),
                liveWires,
                Verdict.of(Verdict.Cause.NO_EVIDENCE_YET, "It has not been judged yet."),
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
            rebalanceSeenAt = Optional.of(now);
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
                if (isForRebalance(worker, now)) {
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

    /** Whether a restart that shows only now can have happened during a rebalance, as it can between slow polls. */
    private boolean isForRebalance(WorkerReading worker, Instant now) {
        Instant earliestStart = worker.uptime()
                .map(uptime -> Collections.max(List.of(readAt, now.minus(uptime).minus(interval))))
                .orElse(readAt);
        return rebalanceSeenAt
                .filter(seen -> earliestStart.isBefore(seen.plus(HealthEvidence.REBALANCE_SPAN)))
                .isPresent();
    }

    private Map<WorkerSlot, WorkerTracker> byWorker() {
        return workers.stream()
                .collect(Collectors.toMap(WorkerTracker::worker, tracker -> tracker, (one, other) -> one));
    }
}
