package dev.isobar.released;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.HistoryEvent;
import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.cluster.history.Recording;
import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.LiveWire;
import dev.isobar.cluster.reading.Chains;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.Counts;
import dev.isobar.cluster.reading.ExecutorReading;
import dev.isobar.cluster.reading.GroupingReading;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.cluster.reading.StreamId;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.reading.WireReading;
import dev.isobar.cluster.reading.WorkerReading;
import dev.isobar.cluster.reading.WorkerSlot;
import dev.isobar.cluster.vitals.ComponentVitals;
import dev.isobar.cluster.vitals.ExecutorVitals;
import dev.isobar.cluster.vitals.HotKey;
import dev.isobar.cluster.vitals.Percentiles;
import dev.isobar.cluster.vitals.Vitals;
import dev.isobar.cluster.vitals.WorkerVitals;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A history from 0.1.0: a real run in the sandbox, and made-up readings and events on {@code prod}. */
class StoredHistoryTest {
    private static final HistoryKey PROD = new HistoryKey("prod", "orders");
    private static final String RUN = "orders-7-1798631940";
    private static final WorkerSlot WORKER = new WorkerSlot("worker-1.example.com", 6700);

    private final ReleaseFiles release;

    StoredHistoryTest(@TempDir Path folder) throws Exception {
        release = ReleaseFiles.copyTo(folder);
    }

    @Test
    void theCommandLinePrintsWhatItPrintedThen() throws Exception {
        ObjectMapper json = new ObjectMapper();
        Path csv = release.folder().resolve("moments.csv");

        assertThat(json.readTree(release.isobar("history", "--json")))
                .isEqualTo(json.readTree(release.printed("history.json").toFile()));
        assertThat(json.readTree(release.isobar("history", "orders", "--cluster", "sandbox", "--json")))
                .isEqualTo(json.readTree(release.printed("sandbox-events.json").toFile()));
        release.isobar("history", "orders", "--cluster", "sandbox", "--csv", csv);
        // Later columns go at the end, and nothing was bundled then.
        assertThat(Files.readAllLines(csv).stream().map(line -> line.replaceFirst(",(bundled|\"false\")$", "")))
                .containsExactlyElementsOf(Files.readAllLines(release.printed("sandbox-moments.csv")));
    }

    @Test
    void eventsOfEveryKindAreKept() throws ClusterException {
        try (History history = open()) {
            assertThat(history.events(PROD, Instant.EPOCH, 100))
                    .containsExactly(
                            new HistoryEvent(at(-60), HistoryEvent.Kind.DEPLOYED, RUN, "", false),
                            new HistoryEvent(
                                    at(15), HistoryEvent.Kind.ERROR, RUN, "IllegalStateException in large", false),
                            new HistoryEvent(at(30), HistoryEvent.Kind.ALERTED, "", "Errors above 0 a minute", false),
                            new HistoryEvent(
                                    at(100), HistoryEvent.Kind.RECOVERED, "", "Errors above 0 a minute", false),
                            new HistoryEvent(at(200), HistoryEvent.Kind.REBALANCED, RUN, "large 1 → 4", true),
                            new HistoryEvent(
                                    at(300), HistoryEvent.Kind.RESTARTED, RUN, "worker-1.example.com:6700", false),
                            new HistoryEvent(at(400), HistoryEvent.Kind.DEACTIVATED, RUN, "", true),
                            new HistoryEvent(at(500), HistoryEvent.Kind.ACTIVATED, RUN, "", true),
                            new HistoryEvent(at(600), HistoryEvent.Kind.KILLED, RUN, "", true));
        }
    }

    @Test
    void aMomentKeepsItsTopologyWiresAndWorkers() throws ClusterException {
        LiveTopology moment = lastMoment();

        assertThat(moment.reading().takenAt()).isEqualTo(at(20));
        assertThat(moment.reading().summary())
                .isEqualTo(new TopologySummary(RUN, "orders", TopologyStatus.ACTIVE, Duration.ofSeconds(80), 1, 2, 5));
        assertThat(moment.verdict().cause()).isEqualTo(Verdict.Cause.PROGRESSING);
        assertThat(moment.age()).contains(Duration.ofMillis(800));
        assertThat(moment.reading().config().get("topology.max.spout.pending")).contains("500");
        assertThat(moment.reading().config().hasProbe()).isTrue();
        assertThat(moment.reading().config().fromProbe()).isTrue();
        assertThat(moment.wires())
                .containsExactly(new LiveWire(
                        new WireReading(
                                new StreamId("orders", "default"),
                                "large",
                                new GroupingReading(GroupingReading.Kind.FIELDS, List.of("customer"))),
                        OptionalLong.of(2960),
                        OptionalDouble.of(98),
                        false));
        assertThat(moment.reading().workers())
                .containsExactly(new WorkerReading(
                        WORKER, Optional.of(Duration.ofSeconds(70)), Map.of("orders", 1, "large", 4)));
    }

    @Test
    void aComponentKeepsItsCountsRatesAndExecutors() throws ClusterException {
        LiveComponent bolt = lastMoment().component("large").orElseThrow();
        Counts counts = bolt.reading().counts();

        assertThat(bolt.reading().kind()).isEqualTo(ComponentKind.BOLT);
        assertThat(bolt.reading().executors()).isEqualTo(1);
        assertThat(bolt.reading().tasks()).isEqualTo(4);
        assertThat(bolt.reading().rejected()).hasValue(7);
        assertThat(counts.emitted()).hasValue(1200);
        assertThat(counts.transferred()).hasValue(1190);
        assertThat(counts.acked()).hasValue(2950);
        assertThat(counts.failed()).hasValue(2);
        assertThat(counts.executed()).hasValue(2960);
        assertThat(counts.completeLatencyMs()).isEmpty();
        assertThat(counts.executeLatencyMs()).hasValue(0.25);
        assertThat(counts.processLatencyMs()).hasValue(0.5);
        assertThat(bolt.reading().inputs()).containsOnly(entry(new StreamId("orders", "default"), counts));
        assertThat(bolt.reading().outputs()).containsOnly(entry("default", counts));
        assertThat(bolt.reading().executorReadings())
                .containsExactly(new ExecutorReading(2, 5, WORKER, Optional.of(Duration.ofSeconds(70)), counts));
        assertThat(bolt.rates().throughput()).hasValue(98);
        assertThat(bolt.rates().emitted()).hasValue(40);
        assertThat(bolt.rates().acked()).hasValue(97);
        assertThat(bolt.rates().failed()).hasValue(0);
        assertThat(bolt.rates().latencyMs()).hasValue(0.25);
        assertThat(bolt.rates().load()).hasValue(0.75);
        assertThat(bolt.outputRates()).containsOnly(entry("default", 40.0));
        assertThat(bolt.executorRates()).containsOnly(entry("[2-5]", bolt.rates()));
    }

    @Test
    void anErrorKeepsItsTimeWorkerAndFrames() throws ClusterException {
        ReportedError error = lastMoment()
                .component("large")
                .orElseThrow()
                .reading()
                .lastError()
                .orElseThrow();

        assertThat(error.time()).isEqualTo(at(15));
        assertThat(error.worker()).contains(WORKER);
        assertThat(error.stackTrace().lines())
                .containsExactly(
                        "java.lang.IllegalStateException",
                        "(History keeps no messages. The worker's log has them.)",
                        "\tat com.example.Tag.execute(Tag.java:29)",
                        "Caused by: java.io.IOException",
                        "\tat com.example.Stock.save(Stock.java:12)");
    }

    @Test
    void theProbesFiguresAreKept() throws ClusterException {
        Vitals vitals = lastMoment().vitals().orElseThrow();
        ComponentVitals bolt = vitals.component("large").orElseThrow();

        assertThat(bolt.executors()).containsExactly(new ExecutorVitals("[2-5]", 0.75, 0.125, 0.0625, 17));
        assertThat(bolt.latency()).contains(new Percentiles(0.25, 4));
        assertThat(bolt.hotKeys()).containsExactly(new HotKey(Optional.empty(), 0.5, "[2-5]"));
        assertThat(vitals.workers())
                .containsExactly(new WorkerVitals(WORKER, 90_000_000, 60_000_000, 768_000_000, 0.03125));
    }

    @Test
    void chartsHaveEveryMoment() throws ClusterException {
        try (History history = open()) {
            assertThat(history.trends(PROD, at(0), at(20)).get("orders"))
                    .map(sample -> sample.rates().throughput().orElseThrow())
                    .containsExactly(100.0, 110.0, 120.0);
        }
    }

    @Test
    void thePlanStillSaysWhichStepsWereFused() throws ClusterException {
        try (History history = open()) {
            LiveTopology moment = history.upTo(HistoryKey.inSandbox("orders"), History.END_OF_TIME)
                    .orElseThrow();

            assertThat(Chains.of(moment.reading().config()).chain("city")).containsExactly("gross", "city");
        }
    }

    @Test
    void newMomentsAndEventsAreAddedToTheOld() throws ClusterException {
        LiveTopology last = lastMoment();
        TopologyReading reading = last.reading();
        LiveTopology later = new LiveTopology(
                new TopologyReading(
                        reading.summary(),
                        at(40),
                        reading.config(),
                        reading.components(),
                        reading.wires(),
                        reading.workers()),
                last.components(),
                last.wires(),
                last.verdict(),
                last.age(),
                last.restarts(),
                last.vitals());
        HistoryEvent redeploy = HistoryEvent.own(HistoryEvent.Kind.DEPLOYED, "orders-8-1798633000", at(1000));
        List<HistoryEvent> expected;

        try (History history = open()) {
            expected = new ArrayList<>(history.events(PROD, Instant.EPOCH, 100));
            try (Recording recording = history.record(PROD)) {
                recording.see(later);
            }
            history.mark(PROD, redeploy);
            history.flush();
            assertThat(history.fault()).isEmpty();
        }

        expected.add(redeploy);
        try (History history = open()) {
            assertThat(history.events(PROD, Instant.EPOCH, 100)).isEqualTo(expected);
            assertThat(history.after(PROD, Instant.EPOCH, 100))
                    .map(moment -> moment.reading().takenAt())
                    .containsExactly(at(0), at(10), at(20), at(40));
        }
    }

    private History open() {
        return new History(release.home().history());
    }

    private LiveTopology lastMoment() throws ClusterException {
        try (History history = open()) {
            return history.upTo(PROD, History.END_OF_TIME).orElseThrow();
        }
    }

    /** The time so many seconds after the first moment on {@code prod}. */
    private static Instant at(int seconds) {
        return Instant.parse("2026-12-30T12:00:00Z").plusSeconds(seconds);
    }
}
