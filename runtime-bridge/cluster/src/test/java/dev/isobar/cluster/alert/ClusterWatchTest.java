package dev.isobar.cluster.alert;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.fleet.FleetTopology;
import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.HistoryEvent;
import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.cluster.http.HttpAccess;
import dev.isobar.cluster.replay.Recordings;
import dev.isobar.cluster.replay.ReplayServer;
import dev.isobar.cluster.replay.SimulatedProbe;
import dev.isobar.cluster.rest.RestCluster;
import dev.isobar.components.probe.protocol.ConfigKeys;
import dev.isobar.components.probe.protocol.TaskProgress;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** From a cluster's answers to the notices, by a clock that the test sets. */
class ClusterWatchTest {
    private static final Duration STEP = Duration.ofSeconds(10);

    @TempDir
    Path home;

    private final List<Notice> notices = new ArrayList<>();
    private ReplayServer ui;
    private History history;
    private ClusterWatch watch;
    /** Long after the recordings' errors. */
    private volatile Instant now = Instant.parse("2027-06-01T00:00:00Z");

    @BeforeEach
    void start() throws IOException {
        ui = ReplayServer.running();
        history = new History(home);
        Cluster cluster = new RestCluster(URI.create(ui.address()), HttpAccess.anonymous(), () -> now);
        watch = new ClusterWatch(
                "prod", ClusterWatch.Coverage.ALL, () -> cluster, home, history, () -> now, (notice, settled) -> {
                    notices.add(notice);
                    settled.run();
                });
    }

    @AfterEach
    void stop() {
        watch.close();
        ui.close();
        history.close();
    }

    @Test
    void aHealthyHourWithTheProbeGetsNoNotice() throws Exception {
        new SimulatedProbe(ui, () -> now).report("posts", lag(20));

        ClusterWatch.Result last = pass(Duration.ofHours(1), everyMeasure());

        assertThat(notices).isEmpty();
        assertThat(last.statuses()).extracting(RuleStatus::state).containsOnly(RuleStatus.State.QUIET);
    }

    /** The recorded answers of a steady topology, with their counts carried on in reports a minute apart. */
    @Test
    void aHealthyHourOfStormsOwnReportsGetsNoNotice() throws Exception {
        List<Recordings.Poll> recorded = Recordings.series("healthy");
        Recordings.Poll shape = recorded.get(recorded.size() - 1);
        ClusterWatch.Result last = null;
        for (int minute = 1; minute <= 60; minute++) {
            ui.serve(new Recordings.Poll(now, shape.topologyId(), aged(shape, minute)));
            ui.edit(
                    "/api/v1/topology/summary",
                    page -> page.withArrayProperty("topologies")
                            .removeIf(row -> !row.path("id").asText().equals(shape.topologyId())));
            last = pass(Duration.ofMinutes(1), everyMeasure());
        }

        assertThat(notices).isEmpty();
        assertThat(last.fleet().topologies())
                .extracting(topology -> topology.verdict().state())
                .containsExactly(Verdict.State.HEALTHY);
    }

    @ParameterizedTest
    @EnumSource(names = {"HEALTH", "SILENCE"})
    void theDeathOfOneOfTwoWorkersAlertsOnce(AlertMetric metric) throws Exception {
        SimulatedProbe probe = new SimulatedProbe(ui, () -> now);
        List<Rule> rules = List.of(Rules.of(Rules.TRENDS, metric, 0, 15));
        pass(Duration.ofMinutes(1), rules);

        probe.killAWorker();
        pass(Duration.ofSeconds(40), rules);
        assertThat(notices).hasSize(1);
        pass(Duration.ofMinutes(4), rules);

        assertThat(notices)
                .singleElement()
                .extracting(Notice::text)
                .asString()
                .startsWith("Alert: trends on prod")
                .contains("worker");
    }

    @ParameterizedTest
    @EnumSource(names = {"HEALTH", "SILENCE"})
    void aLogViewerThatDiesIsNotTakenForAWorker(AlertMetric metric) throws Exception {
        SimulatedProbe probe = new SimulatedProbe(ui, () -> now);
        List<Rule> rules = List.of(Rules.of(Rules.TRENDS, metric, 0, 15));
        pass(Duration.ofSeconds(20), rules);

        probe.cutOff(true);
        pass(Duration.ofSeconds(60), rules);
        probe.cutOff(false);
        pass(Duration.ofMinutes(4), rules);

        assertThat(notices)
                .extracting(Notice::title)
                .containsExactly("Cannot see: trends on prod", "In sight again: trends on prod");
        assertThat(notices.get(0).body()).contains("cannot hear the probe");
    }

    @Test
    void aRollbackAlertsOnceWithNoWaitAndOnlyWhileItIsNew() throws Exception {
        new SimulatedProbe(ui, () -> now);
        List<Rule> rules = List.of(Rules.onProd(AlertMetric.HEALTH, 0, 30), Rules.onProd(AlertMetric.HEAP, 90, 0));
        ui.edit(
                "/api/v1/topology/" + Recordings.TRENDS,
                page -> page.withObjectProperty("configuration")
                        .put(ConfigKeys.FAILED_BUILD_CAUSE, "crashed")
                        .put(ConfigKeys.FAILED_BUILD_COMPONENT, "count"));
        listWithUptime(60);
        pass(Duration.ofMinutes(1), rules);
        assertThat(notices).isEmpty();

        listWithUptime(2);
        pass(STEP, rules);
        assertThat(notices)
                .singleElement()
                .extracting(Notice::evidence)
                .isEqualTo("a deploy failed, and was rolled back: crashed in count");

        pass(Duration.ofSeconds(50), rules);
        listWithUptime(62);
        pass(Duration.ofMinutes(3), rules);
        assertThat(notices).extracting(Notice::state).containsExactly(Notice.State.FIRING, Notice.State.RECOVERED);
    }

    private void listWithUptime(int seconds) {
        ui.edit(
                "/api/v1/topology/summary",
                page -> page.get("topologies").forEach(row -> ((ObjectNode) row).put("uptimeSeconds", seconds)));
    }

    @Test
    void lagAndHeapFireAndAnOutageDoesNotEndThem() throws Exception {
        SimulatedProbe probe = new SimulatedProbe(ui, () -> now);
        List<Rule> rules = List.of(Rules.onProd(AlertMetric.LAG, 1_000, 0), Rules.onProd(AlertMetric.HEAP, 90, 0));
        probe.report("posts", lag(5_000));
        probe.heapLiveMegabytes(950);
        pass(Duration.ofSeconds(30), rules);

        probe.report("posts", lag(0));
        probe.heapLiveMegabytes(100);
        ui.handle("/api/v1/topology", exchange -> ReplayServer.reply(exchange, 503, ""));
        pass(Duration.ofMinutes(3), rules);
        assertThat(notices).hasSize(2);
        ui.stopHandling("/api/v1/topology");
        pass(Duration.ofMinutes(2), rules);

        assertThat(notices)
                .extracting(notice -> notice.state() + " " + notice.evidence().replaceFirst(":\\d+$", ""))
                .containsExactlyInAnyOrder(
                        "FIRING 5000 records in posts",
                        "FIRING 95% in the worker localhost",
                        "RECOVERED 0 records in posts",
                        "RECOVERED 10% in the worker localhost");
    }

    @Test
    void silenceFiresWhenTheTopologyGoesAndRecoversWithItsSuccessor() throws Exception {
        List<Recordings.Poll> recorded = Recordings.series("healthy");
        Recordings.Poll shape = recorded.get(recorded.size() - 1);
        HistoryKey quiet = new HistoryKey("prod", "quiet");
        List<Rule> rules = List.of(Rules.of(quiet, AlertMetric.SILENCE, 0, 0));
        ui.serve(shape);
        pass(STEP, rules);

        ui.serve("empty/");
        assertThat(pass(STEP, rules).statuses())
                .containsExactly(new RuleStatus(rules.get(0), RuleStatus.State.FIRING, "it is not running"));
        for (int minute = 1; minute <= 4; minute++) {
            ui.serve(new Recordings.Poll(
                    now,
                    "next",
                    aged(shape, minute).stream()
                            .map(exchange -> new Recordings.Exchange(
                                    exchange.path().replace(shape.topologyId(), "next"),
                                    exchange.status(),
                                    exchange.body().replace(shape.topologyId(), "next")))
                            .toList()));
            pass(Duration.ofMinutes(1), rules);
        }

        assertThat(notices).extracting(Notice::state).containsExactly(Notice.State.FIRING, Notice.State.RECOVERED);
        history.flush();
        assertThat(history.events(quiet, Instant.EPOCH, 10))
                .extracting(HistoryEvent::kind)
                .containsExactlyInAnyOrder(
                        HistoryEvent.Kind.DEPLOYED,
                        HistoryEvent.Kind.KILLED,
                        HistoryEvent.Kind.ALERTED,
                        HistoryEvent.Kind.DEPLOYED,
                        HistoryEvent.Kind.RECOVERED);
    }

    /** Under load a read can outlast its poll, and the clock must not run on beneath it. */
    private ClusterWatch.Result pass(Duration time, List<Rule> rules) {
        ClusterWatch.Result result = null;
        for (Instant end = now.plus(time); now.isBefore(end); ) {
            now = now.plus(STEP);
            do {
                result = watch.poll(Optional.of(rules));
            } while (result.fleet().topologies().stream().anyMatch(this::isBeingRead));
        }
        return result;
    }

    private boolean isBeingRead(FleetTopology topology) {
        return topology.live()
                .map(live -> live.reading().takenAt().isBefore(now))
                .orElse(topology.verdict().cause() == Verdict.Cause.NO_EVIDENCE_YET
                        && topology.name().matches("trends|quiet"));
    }

    private static TaskProgress lag(long records) {
        return TaskProgress.of(List.of(new TaskProgress.Split(1, "posts-0", records, false, 0)));
    }

    private static List<Rule> everyMeasure() {
        return Stream.of(AlertMetric.values())
                .map(metric -> Rules.onProd(metric, metric.usualThreshold(), 0))
                .toList();
    }

    private static List<Recordings.Exchange> aged(Recordings.Poll poll, int minutes) throws IOException {
        List<Recordings.Exchange> exchanges = new ArrayList<>();
        for (Recordings.Exchange exchange : poll.exchanges()) {
            JsonNode page = new ObjectMapper().readTree(exchange.body());
            age(page, minutes);
            exchanges.add(new Recordings.Exchange(exchange.path(), exchange.status(), page.toString()));
        }
        return exchanges;
    }

    private static void age(JsonNode node, int minutes) {
        node.forEach(child -> age(child, minutes));
        if (node instanceof ObjectNode row) {
            Stream.of("emitted", "transferred", "acked", "executed")
                    .filter(count -> row.path(count).isNumber())
                    .forEach(count -> row.put(count, row.get(count).asLong() * minutes));
            if (row.has("uptimeSeconds")) {
                row.put("uptimeSeconds", 60 * minutes);
            }
        }
    }
}
