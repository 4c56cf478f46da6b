package dev.isobar.cluster.rest;

import static dev.isobar.cluster.replay.Recordings.TRENDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.TopologyWatch;
import dev.isobar.cluster.overview.ClusterOverview;
import dev.isobar.cluster.overview.Supervisor;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.TimeWindow;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.replay.Recordings;
import dev.isobar.cluster.replay.ReplayServer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The recordings of a cluster's less usual states, and those that only serve to check Isobar's sums. */
class RecordedStatesTest {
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

    @Test
    void aRebalancingTopologyKeepsItsComponentsAndTheirCeilings() throws Exception {
        String id = "slow-2-1798672072";
        ui.serve("states/rebalancing").serve("/api/v1/topology/" + id + "/visualization", 200, "{}");
        TopologyReading reading = cluster.read(id);
        assertThat(reading.summary().status()).isEqualTo(TopologyStatus.REBALANCING);
        assertThat(reading.components())
                .extracting(ComponentReading::id, ComponentReading::executors, ComponentReading::tasks)
                .contains(tuple("enrich", 2, 8), tuple("store", 1, 1));
    }

    @Test
    void aYoungTopologyIsListed() throws Exception {
        ui.serve("young/topology-summary");
        assertThat(cluster.find("trends").uptime()).isLessThan(Duration.ofSeconds(30));
    }

    @Test
    void theOverviewAgreesWithStormsOwnSummary() throws Exception {
        JsonNode summary = new ObjectMapper().readTree(Recordings.text("running/cluster-summary.json"));
        ClusterOverview overview = cluster.overview();
        assertThat(overview.supervisors()).hasSize(summary.get("supervisors").asInt());
        assertThat(overview.slots()).isEqualTo(summary.get("slotsTotal").asInt());
        assertThat(overview.freeSlots()).isEqualTo(summary.get("slotsFree").asInt());
        assertThat(overview.stormVersion()).hasValue(summary.get("stormVersion").asText());
        assertThat(overview.supervisors().get(0).capacity())
                .isEqualTo(new Supervisor.Resources(
                        summary.get("totalMem").asDouble(),
                        summary.get("totalCpu").asDouble()));
    }

    @Test
    void aFullClustersTopologiesAddUpToItsSummaryAndOneHasNoWorker() throws Exception {
        JsonNode summary = new ObjectMapper().readTree(Recordings.text("states/cluster-summary-full.json"));
        ui.serve("running/topology-summary-five");
        List<TopologySummary> topologies = cluster.topologies();
        assertThat(topologies).hasSize(summary.get("topologies").asInt()).anyMatch(topology -> topology.workers() == 0);
        assertThat(topologies.stream().mapToInt(TopologySummary::workers).sum())
                .isEqualTo(summary.get("slotsUsed").asInt());
        assertThat(topologies.stream().mapToInt(TopologySummary::executors).sum())
                .isEqualTo(summary.get("executorsTotal").asInt());
    }

    @ParameterizedTest
    @CsvSource({
        "component-with-errors, sql sink, true",
        "component-space-as-percent20, sql sink, true",
        "component-debug-on, posts, false"
    })
    void eachRecordingOfAComponentIsRead(String recording, String id, boolean hasErrors) throws Exception {
        ui.serve("running/" + recording);
        ComponentReading component = cluster.read(TRENDS).component(id).orElseThrow();
        assertThat(component.executorReadings()).hasSize(component.executors());
        assertThat(component.counts().acked().orElseThrow()).isPositive();
        assertThat(component.lastError().isPresent()).isEqualTo(hasErrors);
    }

    @Test
    void aWindowsMeanIsItsCountOverTheTimeThatItCovers() throws Exception {
        String page = "/api/v1/topology/" + TRENDS + "/component/posts";
        ui.serve(page + "?window=600", 200, Recordings.text("running/component-spout.json"));
        TopologyWatch watch = new TopologyWatch(cluster, TRENDS);
        LiveComponent young = watch.over(watch.refresh(), TimeWindow.TEN_MINUTES)
                .component("posts")
                .orElseThrow();
        double uptime = (double)
                young.reading().executorReadings().get(0).uptime().orElseThrow().toSeconds();
        assertThat(young.rates().throughput()).hasValueCloseTo(13_318 / uptime, Offset.offset(1e-6));

        for (String path : List.of(page, page + "?window=600")) {
            ui.edit(
                    path,
                    json -> json.withArray("executorStats")
                            .forEach(executor -> ((ObjectNode) executor).put("uptimeSeconds", 6_000)));
        }
        assertThat(watch.over(watch.refresh(), TimeWindow.TEN_MINUTES)
                        .component("posts")
                        .orElseThrow()
                        .rates()
                        .throughput())
                .hasValueCloseTo(13_318 / 600.0, Offset.offset(1e-6));
        assertThat(watch.over(watch.refresh(), TimeWindow.ALL)
                        .component("posts")
                        .orElseThrow()
                        .rates()
                        .throughput())
                .hasValueCloseTo(13_318 / 6_000.0, Offset.offset(1e-6));
    }
}
