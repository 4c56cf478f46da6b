package dev.isobar.cluster.replay;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.ExecutorReading;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.WorkerReading;
import dev.isobar.cluster.reading.WorkerSlot;
import dev.isobar.cluster.rest.RestCluster;
import dev.isobar.components.probe.protocol.ProbeNames;
import dev.isobar.components.probe.protocol.ProbeReport;
import dev.isobar.components.probe.protocol.ProbeReport.Mean;
import dev.isobar.components.probe.protocol.TaskProgress;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Gives the recorded topology {@link Recordings#TRENDS} a probe, whose reports show a steady flow up to a clock's time,
 * and can be made to show faults.
 */
public final class SimulatedProbe {
    public static final int TUPLES_PER_EXECUTOR = 100;
    private static final long SPAN_MS = 5_000;
    private static final long FIRST_UPTIME_MS = 600_000;

    private final ViewerFiles files = new ViewerFiles();
    private final Map<String, TaskProgress> progress = new ConcurrentHashMap<>();
    private final Map<WorkerSlot, Instant> died = new ConcurrentHashMap<>();
    private final TopologyReading shape;
    private final InstantSource clock;
    private final Instant start;
    private volatile long heapLive = 200 << 20;
    private volatile boolean cutOff;

    /** {@code ui} is {@link ReplayServer#running()}. */
    public SimulatedProbe(ReplayServer ui, InstantSource clock) throws ClusterException {
        this.clock = clock;
        start = clock.instant();
        shape = RestCluster.at(ui.address()).read(Recordings.TRENDS);
        ui.edit(
                "/api/v1/topology/" + Recordings.TRENDS,
                page -> page.withObjectProperty("configuration")
                        .putArray("topology.auto.task.hooks")
                        .add(ProbeNames.HOOK_CLASS));
        ui.handle("/api/v1/log?", exchange -> {
            if (cutOff) {
                exchange.close();
            } else {
                shape.workers().stream()
                        .map(WorkerReading::worker)
                        .filter(worker -> exchange.getRequestURI().getQuery().contains("/" + worker.port() + "/"))
                        .forEach(this::write);
                files.handle(exchange);
            }
        });
    }

    public void report(String component, TaskProgress ofEachExecutor) {
        progress.put(component, ofEachExecutor);
    }

    /** Of 1,000 MB. */
    public void heapLiveMegabytes(long megabytes) {
        heapLive = megabytes << 20;
    }

    /** The log viewer drops every connection. */
    public void cutOff(boolean dropped) {
        cutOff = dropped;
    }

    /** The first worker's last report stays in its file. */
    public void killAWorker() {
        died.put(shape.workers().get(0).worker(), clock.instant());
    }

    private void write(WorkerSlot worker) {
        Instant at = died.getOrDefault(worker, clock.instant());
        long uptimeMs = FIRST_UPTIME_MS + Duration.between(start, at).toMillis();
        ProbeReport report = new ProbeReport(
                "launch-" + worker.port(),
                at.toEpochMilli(),
                snapshot(worker, uptimeMs),
                snapshot(worker, uptimeMs - SPAN_MS));
        files.put(Recordings.TRENDS + "/" + worker.port() + "/" + ProbeNames.REPORT_FILE, report.json());
    }

    private ProbeReport.Snapshot snapshot(WorkerSlot worker, long uptimeMs) {
        long nanos = uptimeMs * 1_000_000;
        List<ProbeReport.Executor> executors = shape.components().stream()
                .flatMap(component -> component.executorReadings().stream()
                        .filter(executor -> workerOf(executor).equals(worker))
                        .map(executor -> new ProbeReport.Executor(
                                executor.firstTask(),
                                executor.lastTask(),
                                nanos,
                                nanos / 10 * 9,
                                0,
                                0,
                                0,
                                List.of(),
                                List.of(counts(component, uptimeMs * TUPLES_PER_EXECUTOR / 1000)),
                                null)))
                .toList();
        return new ProbeReport.Snapshot(uptimeMs, heapLive, heapLive, 1000L << 20, uptimeMs / 100, executors);
    }

    /** The page of "audit" is from another run, with other ports. */
    private WorkerSlot workerOf(ExecutorReading executor) {
        List<WorkerSlot> slots =
                shape.workers().stream().map(WorkerReading::worker).toList();
        return slots.contains(executor.worker()) ? executor.worker() : slots.get(1);
    }

    private ProbeReport.Component counts(ComponentReading component, long tuples) {
        boolean spout = component.kind() == ComponentKind.SPOUT;
        Mean millisecond = new Mean(1e6 * (double) tuples, tuples);
        return new ProbeReport.Component(
                component.id(),
                List.of(new ProbeReport.Output(
                        "default", tuples, tuples, spout ? tuples : 0, 0, spout ? millisecond : Mean.NONE)),
                component.inputs().keySet().stream()
                        .map(from -> new ProbeReport.Input(
                                from.component(), from.stream(), tuples, tuples, 0, millisecond, millisecond))
                        .toList(),
                Map.of(),
                Map.of(),
                List.of(),
                List.of(progress.getOrDefault(component.id(), TaskProgress.NONE)));
    }
}
