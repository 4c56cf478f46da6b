package dev.isobar.cluster.health;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.ForwardingCluster;
import dev.isobar.cluster.counting.ComponentCounter;
import dev.isobar.cluster.counting.RawCounts;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.NoSuchLogException;
import dev.isobar.cluster.failure.UnreachableException;
import dev.isobar.cluster.logs.LogFile;
import dev.isobar.cluster.logs.LogSource;
import dev.isobar.cluster.logs.Logs;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.GroupingReading;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.cluster.reading.StreamId;
import dev.isobar.cluster.reading.TimeWindow;
import dev.isobar.cluster.reading.TopologyConfig;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.reading.WireReading;
import dev.isobar.cluster.reading.WorkerReading;
import dev.isobar.cluster.reading.WorkerSlot;
import dev.isobar.components.probe.protocol.ProbeNames;
import dev.isobar.components.probe.protocol.ProbeReport;
import dev.isobar.components.probe.protocol.ProbeReport.Mean;
import dev.isobar.components.probe.protocol.TaskProgress;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A topology {@code orders -> table} in virtual time, with one component on each of two workers. As on stock settings,
 * a worker reports to Storm at its start and then every 60 s, and its probe writes each second.
 */
final class ModelCluster implements ForwardingCluster, LogSource {
    static final String ID = "shop-1-1800000000";

    private static final Instant SUBMITTED = Instant.ofEpochSecond(1_800_000_000);
    private static final StreamId ORDERS = new StreamId("orders", "default");
    private static final int MAX_PENDING = 2_000;
    private static final int RESTART_SECONDS = 9;

    final Worker source = new Worker(6700);
    final Worker sink = new Worker(6701);
    final List<ReportedError> errors = new ArrayList<>();
    TopologyStatus status = TopologyStatus.ACTIVE;
    int second;
    int offered = 200;
    boolean sourceIsOpening;
    int capacity = 1_000;
    int commitSeconds = 1;
    long lag;
    boolean stalled;
    boolean failing;
    boolean blocked;
    boolean windowed = true;
    boolean viewerDown;

    private final boolean probed;
    private long pending;
    private long lost;
    private int lostUntil;
    private int committedAt;
    private int blockedFor;

    ModelCluster(boolean probed) {
        this.probed = probed;
    }

    /** One worker's counts, and what it has last told Storm and the probe's file. */
    final class Worker {
        final WorkerSlot slot;
        boolean probeBroken;
        private final Deque<ProbeReport.Snapshot> snapshots = new ArrayDeque<>();
        private int startedAt;
        private int launches = 1;
        private long taken;
        private long acked;
        private long failed;
        private int reportedUptime;
        private RawCounts reported = RawCounts.ZERO;
        private ProbeReport file;

        Worker(int port) {
            slot = new WorkerSlot("a", port);
        }

        /** The tuples in flight are lost, and time out later. */
        void kill() {
            startedAt = second + RESTART_SECONDS;
            launches++;
            taken = 0;
            acked = 0;
            failed = 0;
            snapshots.clear();
            lag += equals(source) ? pending + lost : 0;
            lost = equals(source) ? 0 : lost + pending;
            pending = 0;
            lostUntil = second + 55;
        }

        void killForGood() {
            kill();
            startedAt = Integer.MAX_VALUE;
        }

        private boolean isUp() {
            return second > startedAt;
        }

        private void report() {
            int uptime = second - startedAt;
            if (uptime % 60 == 1) {
                reportedUptime = uptime;
                reported = equals(source)
                        ? RawCounts.emitted(taken, taken).plus(RawCounts.completed(acked, failed, latencyMs()))
                        : RawCounts.executed(taken, acked, failed, 0.01, latencyMs());
            }
            long nanos = sourceIsOpening && equals(source) ? 0 : uptime * 1_000_000_000L;
            int task = slot.port() - 6699;
            snapshots.addLast(new ProbeReport.Snapshot(
                    uptime * 1_000L,
                    1,
                    1,
                    10,
                    0,
                    List.of(new ProbeReport.Executor(
                            task, task, nanos, nanos, 0, 0, 0, List.of(), List.of(component()), null))));
            ProbeReport.Snapshot before = snapshots.size() > 5 ? snapshots.removeFirst() : snapshots.getFirst();
            if (!probeBroken) {
                file = new ProbeReport("launch-" + launches, now().toEpochMilli(), snapshots.getLast(), before);
            }
        }

        private ProbeReport.Component component() {
            Mean latency = new Mean(acked * latencyMs() * 1e6, acked);
            long waitedMs = pending > 0 ? 1_000L * (second - Math.max(committedAt, startedAt)) : 0;
            if (equals(source)) {
                TaskProgress progress = TaskProgress.of(List.of(
                        new TaskProgress.Split(1, "orders-0", lag + pending, false, waitedMs),
                        new TaskProgress.Split(2, "orders-1", 20L * blockedFor, false, 1_000L * blockedFor)));
                return new ProbeReport.Component(
                        "orders",
                        List.of(new ProbeReport.Output("default", taken, taken, acked, failed, latency)),
                        List.of(),
                        Map.of(),
                        Map.of(),
                        List.of(),
                        List.of(progress));
            }
            TaskProgress.Hold hold =
                    blocked && windowed ? new TaskProgress.Hold("orders", 2, 1_000L * blockedFor) : null;
            TaskProgress progress = new TaskProgress(
                    List.of(),
                    new TaskProgress.State(SUBMITTED.toEpochMilli(), hold, 3, 3, 100, 1_000, false),
                    new TaskProgress.Sink(pending, waitedMs, stalled ? "Connection refused" : null),
                    null);
            return new ProbeReport.Component(
                    "table",
                    List.of(),
                    List.of(new ProbeReport.Input("orders", "default", taken, acked, failed, Mean.NONE, latency)),
                    Map.of(),
                    Map.of(),
                    List.of(),
                    List.of(progress));
        }

        private ComponentReading reading(TopologyConfig config) {
            boolean spout = equals(source);
            ComponentCounter counter = new ComponentCounter(
                    spout ? "orders" : "table", spout ? ComponentKind.SPOUT : ComponentKind.BOLT, config);
            counter.addExecutor(
                    slot.port() - 6699,
                    slot.port() - 6699,
                    slot,
                    ComponentCounter.uptime(reportedUptime),
                    spout ? counter.addOutput("default", reported) : counter.addInput(ORDERS, reported));
            return counter.finish(1, 1, spout ? List.of() : errors);
        }
    }

    private double latencyMs() {
        return 500.0 * commitSeconds;
    }

    Instant now() {
        return SUBMITTED.plusSeconds(second);
    }

    void reportError(String trace) {
        errors.add(new ReportedError(now(), trace, Optional.of(sink.slot)));
        if (errors.size() > 10) {
            errors.remove(0);
        }
    }

    void tick() {
        second++;
        lag += offered;
        blockedFor = blocked ? blockedFor + 1 : 0;
        if (lost > 0 && second >= lostUntil) {
            source.failed += lost;
            lag += lost;
            lost = 0;
        }
        committedAt = pending == 0 ? second : committedAt;
        if (source.isUp() && status == TopologyStatus.ACTIVE) {
            long read = Math.min(Math.min(lag, capacity), MAX_PENDING - pending - lost);
            lag -= read;
            source.taken += read;
            sink.taken += sink.isUp() ? read : 0;
            pending += sink.isUp() ? read : 0;
            lost += sink.isUp() ? 0 : read;
        }
        if (sink.isUp() && !stalled && second % commitSeconds == 0) {
            for (Worker worker : List.of(source, sink)) {
                worker.acked += failing ? 0 : pending;
                worker.failed += failing ? pending : 0;
            }
            pending = 0;
        }
        for (Worker worker : List.of(source, sink)) {
            if (worker.isUp()) {
                worker.report();
            }
        }
    }

    @Override
    public TopologyReading read(String topologyId, TimeWindow window) {
        TopologyConfig config = new TopologyConfig(
                Map.of("isobar.plan", "{}", "topology.auto.task.hooks", probed ? ProbeNames.HOOK_CLASS : ""));
        return new TopologyReading(
                new TopologySummary(ID, "shop", status, Duration.ofSeconds(second), 2, 2, 2),
                now(),
                config,
                List.of(source.reading(config), sink.reading(config)),
                List.of(new WireReading(ORDERS, "table", GroupingReading.named("shuffle"))),
                List.of(
                        new WorkerReading(
                                source.slot, ComponentCounter.uptime(source.reportedUptime), Map.of("orders", 1)),
                        new WorkerReading(
                                sink.slot, ComponentCounter.uptime(sink.reportedUptime), Map.of("table", 1))));
    }

    @Override
    public Logs logs() {
        return new Logs(this);
    }

    @Override
    public byte[] bytes(LogFile file, long offset, int length) throws ClusterException {
        if (viewerDown) {
            throw new UnreachableException("The log viewer does not answer.", new IOException());
        }
        Worker worker = file.worker().equals(source.slot) ? source : sink;
        if (file.name().equals("worker.yaml")) {
            return ("worker-id: launch-" + worker.launches).getBytes(UTF_8);
        }
        if (worker.file == null) {
            throw new NoSuchLogException(file.path());
        }
        return worker.file.json().getBytes(UTF_8);
    }

    @Override
    public Cluster delegate() {
        throw new UnsupportedOperationException();
    }

    @Override
    public List<LogFile> list(String topologyId) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Set<String> topologyIds() {
        throw new UnsupportedOperationException();
    }

    @Override
    public long size(LogFile file) {
        throw new UnsupportedOperationException();
    }

    @Override
    public InputStream open(LogFile file) {
        throw new UnsupportedOperationException();
    }
}
