package dev.isobar.cluster.probe;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.logs.Logs;
import dev.isobar.cluster.probe.ProbeSignal.State;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.TopologyConfig;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.WorkerReading;
import dev.isobar.cluster.reading.WorkerSlot;
import dev.isobar.cluster.vitals.ComponentVitals;
import dev.isobar.cluster.vitals.Vitals;
import dev.isobar.cluster.vitals.WorkerVitals;
import dev.isobar.components.probe.protocol.NewerFormatException;
import dev.isobar.components.probe.protocol.ProbeNames;
import dev.isobar.components.probe.protocol.ProbeReport;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Follows the probes of one topology's workers. For one thread at a time. */
public final class ProbeFeed {

    /** Long enough for a worker to restart. Until then its last report is still newer than Storm's numbers. */
    private static final Duration MAX_AGE = Duration.ofSeconds(30);

    private static final Duration FIRST_BACK_OFF = Duration.ofSeconds(1);
    private static final Duration LONGEST_BACK_OFF = Duration.ofSeconds(30);

    private final Map<WorkerSlot, AgedReport> latest = new HashMap<>();
    private Instant retryAt = Instant.MIN;
    private Duration backOff = FIRST_BACK_OFF;
    /** When the last read that worked began. */
    private Instant readAt = Instant.EPOCH;

    private Optional<ClusterException> failure = Optional.empty();
    /** The launch of each worker that has reported. Empty for one that has stopped. */
    private Map<WorkerSlot, Optional<String>> running = Map.of();

    /**
     * Reads the workers' reports. After a failure the previous reports are kept, and reading backs off.
     *
     * @return whether a worker has stopped or started again since the last poll
     */
    public boolean poll(Logs logs, TopologyReading storm, InstantSource clock) {
        List<WorkerSlot> workers =
                storm.workers().stream().map(WorkerReading::worker).toList();
        latest.keySet().retainAll(workers);
        Instant began = clock.instant();
        if (began.isBefore(retryAt)) {
            return false;
        }
        try {
            Map<WorkerSlot, ProbeReport> reports = new ProbeFileReader(
                            logs, storm.summary().id())
                    .read(workers, ProbeNames.REPORT_FILE, ProbeReport::parse);
            Instant now = clock.instant();
            failure = Optional.empty();
            readAt = began;
            reports.forEach((worker, report) -> latest.compute(
                    worker, (same, last) -> last == null ? AgedReport.first(report, now) : last.update(report, now)));
            backOff = FIRST_BACK_OFF;
        } catch (ClusterException unreadable) {
            failure = Optional.of(unreadable);
            // Fall back on Storm's numbers, and back off so that a log viewer that times out does not slow every poll.
            retryAt = clock.instant().plus(backOff);
            backOff = Collections.min(List.of(backOff.multipliedBy(4), LONGEST_BACK_OFF));
        }
        Map<WorkerSlot, Optional<String>> before = running;
        running = new HashMap<>();
        latest.forEach((worker, last) -> running.put(
                worker,
                hasStopped(last) ? Optional.empty() : Optional.of(last.report().launch())));
        return !running.entrySet().containsAll(before.entrySet());
    }

    private boolean hasStopped(AgedReport last) {
        return last.leastAge(readAt).compareTo(ProbedTopology.SILENT) >= 0;
    }

    /** Why the last read failed, if it did. */
    public Optional<String> failure() {
        return failure.map(ClusterException::getMessage);
    }

    /** What the probe says of each of the reading's workers. */
    public Map<WorkerSlot, ProbeSignal> signals(TopologyReading storm, Instant now) {
        Map<WorkerSlot, ProbeSignal> signals = new HashMap<>();
        storm.workers().forEach(worker -> signals.put(worker.worker(), signal(latest.get(worker.worker()), now)));
        return signals;
    }

    private ProbeSignal signal(@Nullable AgedReport last, Instant now) {
        if (last == null) {
            return new ProbeSignal(failure.isPresent() ? State.UNREADABLE : State.ABSENT, Duration.ZERO, Duration.ZERO);
        }
        State state;
        if (failure.isPresent()) {
            boolean recent = last.age(now)
                    .filter(age -> age.compareTo(ProbedTopology.SILENT) < 0)
                    .isPresent();
            state = recent ? State.HEARD : State.UNREADABLE;
        } else if (hasStopped(last)) {
            state = State.STOPPED;
        } else {
            state = last.age(now).isPresent() ? State.HEARD : State.UNDATED;
        }
        return new ProbeSignal(
                state,
                last.leastAge(readAt),
                Duration.ofMillis(last.report().now().uptimeMs()));
    }

    /** Whether the last read failed because a report is in a format that only a newer Isobar knows. */
    public boolean isNewerFormat() {
        return failure.filter(last -> last.getCause() instanceof NewerFormatException)
                .isPresent();
    }

    /** The launch id of each worker whose report is fresh. */
    public Map<WorkerSlot, String> launchIds(Instant now) {
        Map<WorkerSlot, String> ids = new HashMap<>();
        latest.forEach((worker, last) -> last.age(now)
                .filter(age -> age.compareTo(ProbedTopology.FRESH) < 0)
                .ifPresent(age -> ids.put(worker, last.report().launch())));
        return ids;
    }

    /**
     * Overlays the reports on Storm's reading. Empty unless they cover the whole topology, since the probe's exact
     * counts and Storm's older estimates cannot be added up.
     *
     * @param outlines Storm's reading of each component, or a placeholder for a component that Storm omits for now
     */
    public Optional<ProbedTopology> over(TopologyReading storm, List<ComponentReading> outlines, Instant now) {
        Map<String, List<ExecutorSpan>> spans = new HashMap<>();
        List<WorkerReading> workers = new ArrayList<>();
        List<WorkerVitals> memory = new ArrayList<>();
        Duration oldest = Duration.ZERO;
        for (WorkerReading worker : storm.workers()) {
            AgedReport last = latest.get(worker.worker());
            Duration age = last == null ? MAX_AGE : last.age(now).orElse(MAX_AGE);
            if (last == null || age.compareTo(MAX_AGE) >= 0) {
                return Optional.empty();
            }
            oldest = Collections.max(List.of(oldest, age));
            ProbeReport report = last.report();
            ExecutorSpan.in(worker.worker(), report, age.compareTo(ProbedTopology.SILENT) < 0)
                    .forEach(
                            span -> spans.computeIfAbsent(span.now().component().id(), id -> new ArrayList<>())
                                    .add(span));
            workers.add(new WorkerReading(
                    worker.worker(), Optional.of(Duration.ofMillis(report.now().uptimeMs())), worker.tasks()));
            memory.add(memory(worker.worker(), report));
        }
        TopologyConfig config = storm.config().probed();
        Map<String, ProbedComponent> components = new LinkedHashMap<>();
        for (ComponentReading outline : outlines) {
            List<ExecutorSpan> own = spans.getOrDefault(outline.id(), List.of());
            // Storm UI lists no executor that has yet to report, so their number is then an estimate.
            boolean estimated = outline.executorReadings().size() < outline.executors();
            ComponentReading sized = estimated ? outline.withSize(own.size(), outline.tasks()) : outline;
            components.put(outline.id(), new ProbedComponent(sized, config, own));
        }
        if (workers.isEmpty() || !components.values().stream().allMatch(ProbedComponent::isComplete)) {
            return Optional.empty();
        }
        Map<String, ComponentVitals> vitals = new HashMap<>();
        components.forEach((id, component) -> component.vitals(components).ifPresent(known -> vitals.put(id, known)));
        return Optional.of(new ProbedTopology(
                new TopologyReading(
                        storm.summary(),
                        now,
                        config,
                        components.values().stream()
                                .map(ProbedComponent::reading)
                                .toList(),
                        storm.wires(),
                        workers),
                components,
                new Vitals(Map.copyOf(vitals), List.copyOf(memory)),
                oldest));
    }

    private static WorkerVitals memory(WorkerSlot worker, ProbeReport report) {
        ProbeReport.Snapshot now = report.now();
        double spanMs = (double) (now.uptimeMs() - report.before().uptimeMs());
        return new WorkerVitals(
                worker,
                now.heapUsed(),
                now.heapLive(),
                now.heapMax(),
                spanMs > 0 ? Math.min(1, (double) (now.gcMs() - report.before().gcMs()) / spanMs) : 0);
    }
}
