package dev.isobar.cluster.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.NoSuchTopologyException;
import dev.isobar.cluster.logs.LogFile;
import dev.isobar.cluster.overview.ClusterOverview;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.StreamId;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.reading.WireReading;
import dev.isobar.cluster.replay.Recordings;
import dev.isobar.cluster.replay.ReplayServer;
import dev.isobar.cluster.submit.StormVersion;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The clients on every recorded answer of Storm 3's UI and log viewer. */
class Storm3AnswersTest {
    private static final String ID = "hashtag-trends-2-1798710028";
    private static final String PAGE = "/api/v1/topology/" + ID;
    private static final String GONE = "gone-1-1";

    private ReplayServer ui;
    private RestCluster cluster;

    private static JsonNode recorded(String file) throws IOException {
        return new ObjectMapper().readTree(Recordings.text("storm-3/" + file));
    }

    @BeforeEach
    void start() throws IOException {
        // The cluster's config and a supervisor's page were not recorded. Parts of other answers stand in for them.
        ui = ReplayServer.start()
                .serve("storm-3/")
                .serve(
                        "/api/v1/cluster/configuration",
                        200,
                        recorded("topology.json").get("configuration").toString())
                .serve("/api/v1/supervisor?host=127.0.0.1", 200, Recordings.text("storm-3/supervisor-summary.json"))
                .edit("/api/v1/supervisor?host=127.0.0.1", page -> page.putArray("workers"));
        cluster = RestCluster.at(ui.address());
    }

    @AfterEach
    void stop() {
        ui.close();
    }

    @Test
    void listsTheTopologies() throws Exception {
        assertThat(cluster.topologies())
                .containsExactly(new TopologySummary(
                        ID, "hashtag-trends", TopologyStatus.ACTIVE, Duration.ofSeconds(227), 1, 14, 23));
    }

    @Test
    void readsTheMachinesAsTheClustersOwnSummaryHasThem() throws Exception {
        JsonNode summary = recorded("cluster-summary.json");
        ClusterOverview overview = cluster.overview();

        assertThat(overview.stormVersion()).hasValue(summary.get("stormVersion").asText());
        assertThat(overview.stormVersion().flatMap(StormVersion::parse)).hasValue(new StormVersion(3, 0, 0));
        assertThat(overview.supervisors()).hasSize(summary.get("supervisors").asInt());
        assertThat(overview.slots()).isEqualTo(summary.get("slotsTotal").asInt());
        assertThat(overview.freeSlots()).isEqualTo(summary.get("slotsFree").asInt());
    }

    @Test
    void readsTheGraphTheSpoutAndTheBolt() throws Exception {
        TopologyReading reading = cluster.read(ID);

        assertThat(reading.components())
                .extracting(ComponentReading::id)
                .containsExactlyInAnyOrder(
                        "generated",
                        "unless-live",
                        "live",
                        "text",
                        "keywords",
                        "hashtags",
                        "lower-case",
                        "per-minute",
                        "spikes",
                        "trends-page",
                        "trends-table",
                        "spikes-page",
                        "spikes-table");
        assertThat(reading.wires())
                .extracting(wire -> wire.from().component(), WireReading::to)
                .contains(tuple("generated", "unless-live"), tuple("lower-case", "per-minute"));

        ComponentReading spout = reading.component("generated").orElseThrow();
        assertThat(spout.counts().emitted()).hasValue(22_000);
        assertThat(spout.counts().acked()).hasValue(21_660);

        ComponentReading bolt = reading.component("per-minute").orElseThrow();
        assertThat(bolt.executorReadings()).hasSize(2);
        assertThat(bolt.inputs()).containsOnlyKeys(new StreamId("lower-case", "default"));
        assertThat(bolt.counts().executed()).hasValue(32_460);
    }

    @Test
    void aComponentWhosePageFailsIsNoSignThatTheTopologyIsGone() throws Exception {
        ui.serve(PAGE + "/component/per-minute", 500, Recordings.text("storm-3/missing-component.json"));

        TopologyReading reading = cluster.read(ID);

        assertThat(reading.component("per-minute").orElseThrow().executors()).isEqualTo(2);
        assertThat(reading.component("generated").orElseThrow().counts().acked())
                .hasValue(21_660);
    }

    @Test
    void aTopologyWhoseConfigCannotBeFetchedIsGoneOnlyIfItIsNotListed() {
        assertThatThrownBy(() -> cluster.read(GONE)).isInstanceOf(NoSuchTopologyException.class);

        ui.serve(PAGE, 500, Recordings.text("storm-3/missing-topology.json").replace(GONE, ID));
        assertThatThrownBy(() -> cluster.read(ID))
                .isInstanceOf(ClusterException.class)
                .isNotInstanceOf(NoSuchTopologyException.class)
                .hasMessageContaining("Unable to fetch topo conf");
    }

    @Test
    void listsTheLogsEvenOfATopologyThatIsGone() throws Exception {
        ui.serve("/api/v1/topology-workers/" + GONE, 500, Recordings.text("storm-3/missing-topology.json"))
                .serve("/api/v1/listLogs?topoId=" + GONE, 200, Recordings.text("storm-3/list-logs.json"));

        assertThat(cluster.logs().list(GONE))
                .extracting(LogFile::name)
                .containsExactly("gc.log", "worker.log", "worker.log.err", "worker.log.metrics", "worker.log.out");
    }
}
