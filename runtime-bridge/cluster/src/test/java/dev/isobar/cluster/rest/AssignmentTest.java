package dev.isobar.cluster.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.TopologyWatch;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.Counts;
import dev.isobar.cluster.replay.Recordings;
import dev.isobar.cluster.replay.ReplayServer;
import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Storm UI's pages at moments when they do not count all that is assigned. */
class AssignmentTest {
    private ReplayServer ui;
    private String path;

    @BeforeEach
    void start() throws IOException {
        ui = ReplayServer.start();
    }

    @AfterEach
    void stop() {
        ui.close();
    }

    private TopologyWatch watch(String recording) throws IOException {
        String page = Recordings.text("assignment/" + recording + ".json");
        String id = new ObjectMapper().readTree(page).get("id").asText();
        path = "/api/v1/topology/" + id;
        ui.serve(path, 200, page).serve(path + "/visualization", 200, "{}");
        return new TopologyWatch(RestCluster.at(ui.address()), id);
    }

    @Test
    void aComponentOfWhichHalfHasReportedHasItsWholeSizeAndNoCounts() throws Exception {
        LiveTopology live = watch("counter-one-of-two-workers-reported").refresh();

        ComponentReading count = live.component("count").orElseThrow().reading();
        assertThat(count.executors()).isEqualTo(4);
        assertThat(count.tasks()).isEqualTo(4);
        assertThat(count.counts()).isEqualTo(Counts.UNKNOWN);
        assertThat(live.reading().summary().workers()).isEqualTo(2);
        assertThat(live.verdict().cause()).isEqualTo(Verdict.Cause.STARTING);
    }

    @Test
    void afterARebalanceTheSizesAreNotThoseOfTheSubmit() throws Exception {
        LiveTopology live = watch("orders-after-rebalance").refresh();

        assertThat(live.components())
                .extracting(LiveComponent::id, component -> component.reading().executors())
                .containsExactly(tuple("orders", 1), tuple("enrich", 3), tuple("tally by/customer", 3));
        assertThat(live.verdict().state()).isEqualTo(Verdict.State.UNKNOWN);
    }

    @Test
    void oneLookAtATopologyThatCrashesAtEachStartGivesItsError() throws Exception {
        TopologyWatch watch = watch("trident-crashloop-page-1");
        ui.serve(
                path + "/component/spout-words0",
                200,
                Recordings.text("assignment/trident-crashloop-component-1.json"));

        Verdict verdict = watch.refresh().verdict();

        assertThat(verdict.state()).isEqualTo(Verdict.State.FAILING);
        assertThat(verdict.component()).contains("spout-words0");
        assertThat(verdict.reason()).contains("No DRPC servers configured");
    }

    @Test
    void aComponentWithASlashInItsIdHasRatesFromItsTotals() throws Exception {
        TopologyWatch watch = watch("orders-tick-heavy-page");
        watch.refresh();
        ui.edit(path, page -> {
            page.get("workers").forEach(worker -> add((ObjectNode) worker, "uptimeSeconds", 60));
            page.get("bolts").forEach(bolt -> add((ObjectNode) bolt, "executed", 6_000));
        });

        LiveComponent tally = watch.refresh().component("tally by/customer").orElseThrow();

        assertThat(tally.rates().throughput().orElseThrow()).isBetween(99.99, 100.01);
        assertThat(tally.reading().executors()).isEqualTo(3);
        assertThat(ui.takeRequests()).noneMatch(request -> request.path().contains("/component/tally"));
    }

    private static void add(ObjectNode row, String field, long more) {
        row.put(field, row.get(field).asLong() + more);
    }
}
