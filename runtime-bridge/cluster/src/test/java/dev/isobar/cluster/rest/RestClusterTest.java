package dev.isobar.cluster.rest;

import static dev.isobar.cluster.replay.Recordings.TRENDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.NoSuchTopologyException;
import dev.isobar.cluster.logs.Level;
import dev.isobar.cluster.overview.ClusterOverview;
import dev.isobar.cluster.overview.Supervisor;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.Counts;
import dev.isobar.cluster.reading.ErrorGroup;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.cluster.reading.SpoutLag;
import dev.isobar.cluster.reading.StreamId;
import dev.isobar.cluster.reading.TimeWindow;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.reading.WireReading;
import dev.isobar.cluster.reading.WorkerSlot;
import dev.isobar.cluster.replay.Recordings;
import dev.isobar.cluster.replay.ReplayServer;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RestClusterTest {
    private static final String PAGE = "/api/v1/topology/" + TRENDS;

    private ReplayServer ui;
    private RestCluster cluster;

    @BeforeEach
    void start() throws IOException {
        ui = ReplayServer.running();
        cluster = RestCluster.at(ui.address());
    }

    @AfterEach
    void stop() {
        ui.close();
    }

    private ComponentReading component(String id) throws ClusterException {
        return cluster.read(TRENDS).component(id).orElseThrow();
    }

    @Test
    void listsTopologiesAndFindsOneByNameOrId() throws Exception {
        TopologySummary trends =
                new TopologySummary(TRENDS, "trends", TopologyStatus.ACTIVE, Duration.ofSeconds(77), 2, 10, 12);
        assertThat(cluster.topologies()).containsExactly(trends);
        assertThat(cluster.find("trends")).isEqualTo(cluster.find(TRENDS)).isEqualTo(trends);

        ui.serve("running/topology-summary-five");
        assertThat(cluster.topologies())
                .extracting(TopologySummary::name)
                .hasSize(5)
                .isSorted();
        ui.serve("empty/");
        assertThatThrownBy(() -> cluster.find("trends"))
                .isInstanceOf(NoSuchTopologyException.class)
                .hasMessageContaining(ui.address());
    }

    @Test
    void rebuildsTheGraphWithoutSystemStreams() throws Exception {
        TopologyReading reading = cluster.read(TRENDS);

        assertThat(reading.components())
                .extracting(ComponentReading::id)
                .containsExactly("posts", "audit", "count", "english", "sql sink");
        assertThat(reading.wires())
                .extracting(
                        wire -> wire.from().component(),
                        wire -> wire.from().stream(),
                        WireReading::to,
                        wire -> wire.grouping().label())
                .containsExactly(
                        tuple("count", "default", "sql sink", "fields"),
                        tuple("english", "default", "count", "fields"),
                        tuple("english", "rejected", "audit", "shuffle"),
                        tuple("posts", "default", "english", "shuffle"));
        assertThat(reading.workers())
                .extracting(worker -> worker.worker().port())
                .containsExactly(6700, 6701);
        assertThat(reading.config().estimated()).isFalse();
        assertThat(reading.config().reportInterval()).hasSeconds(1);
    }

    @Test
    void readsCountsByComponentStreamAndExecutor() throws Exception {
        Counts posts = component("posts").counts();
        assertThat(posts.emitted()).hasValue(13_318);
        assertThat(posts.acked()).hasValue(13_298);
        assertThat(posts.failed()).hasValue(19);
        assertThat(posts.completeLatencyMs()).hasValueCloseTo(1.366, within(1e-9));
        assertThat(posts.executed()).isEmpty();

        ComponentReading count = component("count");
        assertThat(count.executors()).isEqualTo(2);
        assertThat(count.tasks()).isEqualTo(4);
        assertThat(count.inputs()).containsOnlyKeys(new StreamId("english", "default"));
        assertThat(count.executorReadings().stream()
                        .mapToLong(executor -> executor.counts().executed().orElseThrow())
                        .sum())
                .isEqualTo(count.counts().executed().orElseThrow());
        assertThat(count.rejected()).isEmpty();
        assertThat(component("english").outputs()).containsOnlyKeys("default", "rejected");
    }

    @Test
    void readsErrorsNewestFirstAndGroupsThemByCause() throws Exception {
        List<ReportedError> errors = component("sql sink").errors();

        assertThat(errors).hasSize(10).extracting(ReportedError::time).isSortedAccordingTo(Comparator.reverseOrder());
        assertThat(errors.get(0).worker()).hasValue(new WorkerSlot("localhost", 6701));
        assertThat(errors.get(0).headline()).endsWith("'<b>café 東京</b>' & more");
        assertThat(ErrorGroup.of(errors))
                .containsExactly(new ErrorGroup(errors.get(0).headline(), errors));
    }

    @Test
    void aYoungTopologyHasItsSizeButNoCounts() throws Exception {
        ui.serve("young/");
        for (String id : List.of("posts", "english", "audit", "sql sink")) {
            ui.serve(PAGE + "/component/" + id, 200, Recordings.text("young/component-bolt.json"));
        }
        TopologyReading reading = cluster.read(TRENDS);

        assertThat(reading.components())
                .hasSize(5)
                .extracting(ComponentReading::counts)
                .containsOnly(Counts.UNKNOWN);
        assertThat(component("count").tasks()).isEqualTo(4);
        assertThat(reading.wires()).isEmpty();
        ui.serve("running/visualization");
        assertThat(cluster.read(TRENDS).wires()).hasSize(4);
    }

    @Test
    void withNoAckersAcksAreNotTrackedAndNamesMayHoldAnything() throws Exception {
        String id = "my topology-8-1798672514";
        String page = "/api/v1/topology/" + id;
        String bolt = Recordings.text("states/no-ackers-component.json");
        ui.serve("states/no-ackers")
                .edit(page, topology -> ((ObjectNode) topology.at("/bolts/1")).put("boltId", "größe #1?"))
                .serve(page + "/visualization", 200, "{}")
                .serve(page + "/component/größe #1?", 200, bolt)
                .serve(page + "/component/in", 200, Recordings.text("running/component-spout.json"))
                .serve(page + "/kill/0", 200, Recordings.text("actions/kill.json"));
        TopologyReading reading = cluster.read(id);

        assertThat(reading.config().tracksAcks()).isFalse();
        assertThat(reading.components())
                .extracting(ComponentReading::counts)
                .hasSize(3)
                .allSatisfy(counts -> {
                    assertThat(counts.emitted()).isPresent();
                    assertThat(counts.acked()).isEmpty();
                    assertThat(counts.failed()).isEmpty();
                    assertThat(counts.completeLatencyMs()).isEmpty();
                });
        assertThat(reading.component("größe #1?").orElseThrow().counts().executed())
                .hasValue(1310);
        cluster.kill(reading.summary(), Duration.ZERO);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1234.045", "1234,045", "١٢٣٤٫٠٤٥"})
    void readsDecimalsInTheServersLocale(String latency) throws Exception {
        ui.edit(
                PAGE + "/component/count",
                page -> ((ObjectNode) page.at("/inputStats/0")).put("executeLatency", latency));

        assertThat(component("count").counts().executeLatencyMs()).hasValueCloseTo(1234.045, within(1e-6));
    }

    @Test
    void leavesOutControlAndTickTuplesButKnowsThatTheSpoutEnded() throws Exception {
        Counts before = component("count").counts();
        assertThat(cluster.read(TRENDS).ended()).isFalse();
        ui.edit(PAGE, page -> page.withObjectProperty("configuration").put("isobar.plan", "{\"steps\":[]}"))
                .edit(
                        PAGE + "/component/posts",
                        page -> page.withArray("outputStats")
                                .addObject()
                                .put("stream", "isobar-end")
                                .put("emitted", 1)
                                .put("acked", 1)
                                .put("completeLatency", "9000.0"))
                .edit(PAGE + "/component/count", page -> {
                    page.withArray("inputStats")
                            .addObject()
                            .put("component", "english")
                            .put("stream", "isobar-end")
                            .put("executed", 4)
                            .put("executeLatency", "50.0");
                    page.withArray("inputStats")
                            .addObject()
                            .put("component", "__system")
                            .put("stream", "__tick")
                            .put("executed", 60);
                })
                .edit(
                        PAGE + "/component/english",
                        page -> page.withArray("outputStats")
                                .addObject()
                                .put("stream", "errors")
                                .put("emitted", 7));
        TopologyReading reading = cluster.read(TRENDS);

        assertThat(reading.ended()).isTrue();
        assertThat(reading.config().plan()).hasValue("{\"steps\":[]}");
        assertThat(component("posts").counts().emitted()).hasValue(13_318);
        assertThat(component("posts").counts().completeLatencyMs()).hasValueCloseTo(1.366, within(1e-9));
        assertThat(component("count").counts()).isEqualTo(before);
        assertThat(component("count").rejected()).hasValue(0);
        assertThat(component("english").rejected()).hasValue(7);
    }

    @Test
    void readsEachStatusAndKnowsAMissingTopologyFromOtherFailures() throws Exception {
        ui.serve("states/inactive");
        assertThat(cluster.read(TRENDS).summary().status()).isEqualTo(TopologyStatus.INACTIVE);
        ui.serve("states/killed");
        assertThat(cluster.read(TRENDS).summary().status()).isEqualTo(TopologyStatus.KILLED);

        ui.serve(PAGE + "/component/count", 500, Recordings.text("errors/no-such-component.json"));
        assertThat(component("count").executorReadings()).isEmpty();
        assertThat(component("count").counts().executed())
                .as("from the topology's page")
                .isPresent();

        ui.serve(PAGE, 500, Recordings.text("errors/no-such-component.json"));
        assertThatThrownBy(() -> cluster.read(TRENDS))
                .isExactlyInstanceOf(ClusterException.class)
                .hasMessageContainingAll("500", "getComponentPageInfo");
        ui.serve("errors/");
        assertThatThrownBy(() -> cluster.read(TRENDS)).isInstanceOf(NoSuchTopologyException.class);
        assertThatThrownBy(() -> cluster.read("nope-1-1")).isInstanceOf(NoSuchTopologyException.class);
    }

    @Test
    void asksForATimeWindow() throws Exception {
        for (String id : List.of("posts", "english", "count", "audit", "sql sink")) {
            ui.serve(
                    PAGE + "/component/" + id + "?window=600", 200, Recordings.text("states/no-ackers-component.json"));
        }

        assertThat(cluster.read(TRENDS, TimeWindow.TEN_MINUTES)
                        .component("count")
                        .orElseThrow()
                        .counts()
                        .executed())
                .hasValue(1310);
        assertThat(component("count").counts().executed().orElseThrow()).isGreaterThan(9000);
    }

    @Test
    void aLargeTopologyCostsABoundedNumberOfRequestsAndEveryComponentGetsItsTurn() throws Exception {
        ui.edit(
                PAGE,
                page -> IntStream.range(0, 95)
                        .forEach(i -> page.withArray("bolts").addObject().put("boltId", "b" + i)));
        IntStream.range(0, 95)
                .forEach(i -> ui.serve(PAGE + "/component/b" + i, 200, Recordings.text("running/component-bolt.json")));
        TopologyReading reading = null;
        for (int poll = 0; poll < 5; poll++) {
            reading = cluster.read(TRENDS);
            assertThat(ui.takeRequests()).hasSizeLessThanOrEqualTo(RestTopologyReader.COMPONENT_PAGES_PER_READ + 3);
            assertThat(reading.component("sql sink").orElseThrow().errors()).hasSize(10);
            assertThat(reading.component("english").orElseThrow().counts().executed())
                    .isPresent();
        }

        assertThat(reading.components())
                .hasSize(100)
                .allSatisfy(
                        component -> assertThat(component.executorReadings()).isNotEmpty());
    }

    @Test
    void operatesOnATopologyButCannotSubmit() throws Exception {
        TopologySummary trends = cluster.find("trends");
        ui.serve(PAGE + "/logconfig", 200, Recordings.text("running/logconfig.json"))
                .takeRequests();

        cluster.deactivate(trends);
        cluster.activate(trends);
        cluster.kill(trends, Duration.ofSeconds(6));
        cluster.setLogLevel(TRENDS, "ROOT", Level.DEBUG, Duration.ofMinutes(1));

        List<ReplayServer.Request> requests = ui.takeRequests();
        assertThat(requests)
                .extracting(request -> request.method() + " " + request.path().substring(PAGE.length()))
                .containsExactly("POST /deactivate", "POST /activate", "POST /kill/6", "POST /logconfig");
        assertThat(requests.get(3).body())
                .contains("{\"namedLoggerLevels\":{\"ROOT\":{", "\"target_level\":\"DEBUG\"", "\"timeout\":60");
        assertThatThrownBy(cluster::deployer).hasMessageContaining("Nimbus");
        assertThatThrownBy(() -> cluster.awaitNameFree("trends", Duration.ZERO)).hasMessageContaining("still in use");
    }

    @Test
    void showsTheClustersMachinesAndTheRoomLeft() throws Exception {
        ClusterOverview overview = cluster.overview();
        Supervisor supervisor = overview.supervisors().get(0);

        assertThat(overview.stormVersion()).hasValue("2.8.3");
        assertThat(overview.freeSlots()).isEqualTo(2);
        assertThat(supervisor.workers())
                .extracting(Supervisor.Slot::port, Supervisor.Slot::topologyName)
                .containsExactly(tuple(6700, "trends"), tuple(6701, "trends"));
        assertThat(supervisor.free()).as("the default scheduler books nothing").isEmpty();
    }

    @Test
    void readsConsumerLagWhereTheUiGivesIt() throws Exception {
        assertThat(cluster.lag(TRENDS)).isEmpty();
        ui.serve(PAGE + "/lag", 200, """
                {"posts": {"spoutId": "posts", "spoutType": "KAFKA", "spoutLagResult": {"tweets": {
                   "1": {"consumerCommittedOffset": 5, "logHeadOffset": 9, "lag": 4},
                   "0": {"consumerCommittedOffset": 10, "logHeadOffset": 30, "lag": 20}}}},
                 "replies": {"spoutId": "replies", "spoutType": "KAFKA", "errorInfo": "Unable to get offset lags"}}""");

        assertThat(cluster.lag(TRENDS))
                .extracting(SpoutLag::spout, SpoutLag::total, SpoutLag::problem)
                .containsExactly(
                        tuple("posts", OptionalLong.of(24), Optional.empty()),
                        tuple("replies", OptionalLong.empty(), Optional.of("Unable to get offset lags")));
    }
}
