package dev.isobar.cluster.probe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.isobar.cluster.logs.Logs;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.Rates;
import dev.isobar.cluster.reading.TopologyConfig;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.reading.WorkerReading;
import dev.isobar.cluster.reading.WorkerSlot;
import dev.isobar.cluster.replay.Recordings;
import dev.isobar.cluster.replay.ReplayServer;
import dev.isobar.cluster.replay.ViewerFiles;
import dev.isobar.cluster.rest.RestCluster;
import dev.isobar.cluster.vitals.ComponentVitals;
import dev.isobar.components.probe.protocol.ProbeReport;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Recorded reports, read through the log viewer's pages. */
class ProbeFeedTest {
    private static final Instant NOON = Instant.parse("2026-01-01T12:00:00Z");
    private static final Map<Integer, String> FILES = Map.of(6700, "first-worker", 6701, "second-worker");

    private final ViewerFiles files = new ViewerFiles();
    private final ProbeFeed feed = new ProbeFeed();
    private List<ComponentReading> components = List.of(
            ComponentReading.unreported("flood", ComponentKind.SPOUT, 1, 1, List.of()),
            ComponentReading.unreported("relay", ComponentKind.BOLT, 1, 1, List.of()),
            ComponentReading.unreported("slow", ComponentKind.BOLT, 2, 2, List.of()));
    private ReplayServer ui;
    private Logs logs;
    private boolean workerChanged;

    @BeforeEach
    void start() throws IOException {
        ui = ReplayServer.running().logs(files);
        logs = RestCluster.at(ui.address()).logs();
    }

    @AfterEach
    void stop() {
        ui.close();
    }

    @Test
    void oneLookGivesCountsRatesAndVitals() throws IOException {
        report(Duration.ZERO, 0);

        ProbedTopology probed = look(0.4).orElseThrow();

        assertThat(probed.age()).isEqualTo(Duration.ofMillis(400));
        assertThat(probed.reading().component("slow").orElseThrow().counts().executed())
                .hasValue(189 + 1_110);
        Rates slow = probed.components().get("slow").rates();
        assertThat(slow.latencyMs().orElseThrow()).isBetween(10.0, 20.0);
        ComponentVitals vitals = probed.vitals().component("slow").orElseThrow();
        assertThat(vitals.queued()).isEqualTo(184);
        // Two ways to the same figure: time outside the waits, and tuples times their latency.
        assertThat(vitals.executors().stream()
                        .mapToDouble(executor -> executor.busy())
                        .sum())
                .isCloseTo(slow.throughput().orElseThrow() * slow.latencyMs().orElseThrow() / 1000, within(0.1));
        assertThat(probed.vitals().component("relay").orElseThrow().backPressured())
                .isGreaterThan(0.5);
        assertThat(ui.takeRequests())
                .filteredOn(request -> request.path().contains("isobar-probe"))
                .hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {-3_600, 3_600})
    void aWorkerWhoseClockIsWrongIsBelievedOnceItsReportsMove(int skewSeconds) throws IOException {
        report(Duration.ofSeconds(skewSeconds), 0);
        assertThat(look(0.1)).isEmpty();

        report(Duration.ofSeconds(skewSeconds), 1);
        assertThat(look(1.6).orElseThrow().age()).isEqualTo(Duration.ofMillis(500));
    }

    @Test
    void reportsThatStopLoseTheirRatesAndThenGiveWayToStorms() throws IOException {
        report(Duration.ZERO, 0);
        assertThat(look(0).orElseThrow().isFresh()).isTrue();

        ProbedTopology silent = look(12).orElseThrow();
        assertThat(silent.isSilent()).isTrue();
        assertThat(silent.components().get("slow").rates()).isEqualTo(Rates.UNKNOWN);
        assertThat(look(31)).isEmpty();
    }

    @Test
    void aPollTellsOnceThatAWorkerHasStoppedAndOnceThatItIsBack() throws IOException {
        List<Integer> told = new ArrayList<>();
        for (int second = 0; second < 30; second++) {
            if (second < 2 || second >= 20) {
                report(Duration.ZERO, second);
            }
            look(second);
            if (workerChanged) {
                told.add(second);
            }
        }

        assertThat(told).containsExactly(1 + (int) ProbedTopology.SILENT.toSeconds(), 20);
    }

    @Test
    void reportsOfAnotherLayoutAreNotUsed() throws IOException {
        report(Duration.ZERO, 0);
        components = List.of(ComponentReading.unreported("slow", ComponentKind.BOLT, 3, 3, List.of()));

        assertThat(look(0)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"not JSON", "null", "{}", "{\"version\": 1, \"launch\": \"a\", \"now\": {}, \"before\": {}}"})
    void aFileThatIsNoReportLeavesStormsNumbers(String text) throws IOException {
        report(Duration.ZERO, 0);
        files.put(path(6701), text);

        assertThat(look(0)).isEmpty();
        assertThat(feed.isNewerFormat()).isFalse();
    }

    @Test
    void aReportInANewerFormatLeavesStormsNumbersAndSaysWhy() throws IOException {
        report(Duration.ZERO, 0);
        files.put(path(6701), Recordings.text("probe/second-worker.json").replace("\"version\":1", "\"version\":2"));

        assertThat(look(0)).isEmpty();
        assertThat(feed.isNewerFormat()).isTrue();

        report(Duration.ZERO, 2);
        assertThat(look(2)).isPresent();
        assertThat(feed.isNewerFormat()).isFalse();
    }

    /** The recording is a file that the probe of 0.1.0 wrote. */
    @Test
    void aReportIsWrittenWithTheKeysAndValuesOfVersion1() throws IOException {
        String recorded = Recordings.text("probe/first-worker.json");

        assertThat(new ObjectMapper().readTree(ProbeReport.parse(recorded).json()))
                .isEqualTo(new ObjectMapper().readTree(recorded));
    }

    @Test
    void aLogViewerThatFailsIsAskedLessAndLess() {
        ui.handle("/api/v1/log?", exchange -> ReplayServer.reply(exchange, 500, "down"));

        for (int second = 0; second < 60; second++) {
            assertThat(look(second)).isEmpty();
        }

        assertThat(ui.takeRequests())
                .filteredOn(request -> request.path().contains("/6700/"))
                .hasSizeBetween(2, 5);
    }

    private void report(Duration skew, int second) throws IOException {
        for (Map.Entry<Integer, String> file : FILES.entrySet()) {
            ObjectNode report =
                    (ObjectNode) new ObjectMapper().readTree(Recordings.text("probe/" + file.getValue() + ".json"));
            report.put("atMs", NOON.plus(skew).plusSeconds(second).toEpochMilli());
            files.put(path(file.getKey()), report.toString());
        }
    }

    private static String path(int port) {
        return Recordings.TRENDS + "/" + port + "/isobar-probe.log";
    }

    private Optional<ProbedTopology> look(double seconds) {
        Instant now = NOON.plusMillis(Math.round(seconds * 1000));
        TopologyReading storm = new TopologyReading(
                new TopologySummary(Recordings.TRENDS, "trends", TopologyStatus.ACTIVE, Duration.ZERO, 2, 4, 4),
                now,
                new TopologyConfig(Map.of()),
                components,
                List.of(),
                Stream.of(6700, 6701)
                        .map(port -> new WorkerReading(new WorkerSlot("localhost", port), Optional.empty(), Map.of()))
                        .toList());
        workerChanged = feed.poll(logs, storm, () -> now);
        return feed.over(storm, components, now);
    }
}
