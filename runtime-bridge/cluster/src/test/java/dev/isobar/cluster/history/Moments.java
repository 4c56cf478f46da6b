package dev.isobar.cluster.history;

import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.Rates;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.cluster.reading.TopologyConfig;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.reading.WorkerSlot;
import dev.isobar.cluster.replay.Recordings;
import dev.isobar.cluster.vitals.ComponentVitals;
import dev.isobar.cluster.vitals.ExecutorVitals;
import dev.isobar.cluster.vitals.HotKey;
import dev.isobar.cluster.vitals.Percentiles;
import dev.isobar.cluster.vitals.Vitals;
import dev.isobar.cluster.vitals.WorkerVitals;
import dev.isobar.components.probe.protocol.ProbeNames;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A recorded moment, and variations of it. */
final class Moments {
    static final HistoryKey TRENDS = new HistoryKey("prod", "trends");
    static final Instant START = Instant.parse("2026-03-01T00:00:00Z");
    static final LiveTopology RECORDED = recorded();

    private Moments() {}

    static LiveTopology at(long seconds) {
        return at(seconds, "trends-1", TopologyStatus.ACTIVE, 0);
    }

    static LiveTopology at(long seconds, String run, TopologyStatus status, int restarts) {
        TopologyReading reading = RECORDED.reading();
        TopologySummary summary = new TopologySummary(run, "trends", status, Duration.ofSeconds(5), 2, 8, 8);
        return new LiveTopology(
                new TopologyReading(
                        summary,
                        START.plusSeconds(seconds),
                        reading.config(),
                        reading.components(),
                        reading.wires(),
                        reading.workers()),
                RECORDED.components(),
                RECORDED.wires(),
                RECORDED.verdict(),
                RECORDED.age(),
                restarts,
                Optional.empty());
    }

    /** With the probe's numbers, and this text wherever a cluster can give text. */
    static LiveTopology holding(String text) {
        LiveTopology live = at(0);
        Map<String, String> config = new HashMap<>(live.reading().config().values());
        List.of("db.password", "topology.workers", "topology.auto.task.hooks")
                .forEach(key -> config.put(key, ProbeNames.HOOK_CLASS + text));
        WorkerSlot worker = live.reading().workers().get(0).worker();
        List<ReportedError> errors = List.of(
                new ReportedError(
                        START,
                        String.join(
                                "\n",
                                "java.lang.RuntimeException: " + text,
                                "Record: " + text,
                                text,
                                "\tat " + text + " today",
                                "\tat com.example.Store.execute(Store.java:41)",
                                "Caused by: java.sql.SQLException: jdbc:x://db?password=" + text,
                                "Caused by: " + text,
                                "\tat java.base/java.lang.Thread.run(Thread.java:840)"),
                        Optional.of(worker)),
                new ReportedError(START.minusSeconds(1), text + ": was not found", Optional.empty()));
        LiveComponent store = new LiveComponent(
                ComponentReading.unreported("store", ComponentKind.BOLT, 1, 1, errors),
                Rates.UNKNOWN,
                Map.of(),
                Map.of(),
                List.of());
        Vitals vitals = new Vitals(
                Map.of(
                        "store",
                        new ComponentVitals(
                                List.of(new ExecutorVitals("[1-1]", 0.75, 0.125, 0, 900)),
                                Optional.of(new Percentiles(1.5, 40)),
                                List.of(new HotKey(Optional.of(text), 0.5, "[1-1]")))),
                List.of(new WorkerVitals(worker, 3, 2, 8, 0.25)));
        return new LiveTopology(
                new TopologyReading(
                        live.reading().summary(),
                        START,
                        new TopologyConfig(config).probed(),
                        List.of(store.reading()),
                        List.of(),
                        live.reading().workers()),
                List.of(store),
                List.of(),
                Verdict.of(Verdict.Cause.PROGRESSING, ""),
                Optional.empty(),
                0,
                Optional.of(vitals));
    }

    static void record(History history, HistoryKey historyKey, Iterable<LiveTopology> moments) {
        try (Recording recording = history.record(historyKey)) {
            for (LiveTopology live : moments) {
                recording.see(live);
                history.flush();
            }
        }
        history.flush();
    }

    private static LiveTopology recorded() {
        try {
            return Recordings.watch(Recordings.series("recurring-errors").subList(0, 4))
                    .get(3);
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
