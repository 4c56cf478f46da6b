package dev.isobar.app.cli;

import static dev.isobar.app.cli.CommandResult.isobar;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.replay.Recordings;
import dev.isobar.cluster.replay.ReplayServer;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class StatusCommandTest {
    @Test
    void listsTopologiesAndShowsOnesComponents() throws IOException {
        try (ReplayServer ui = ReplayServer.running()) {
            assertThat(isobar("status", "--ui", ui.address()).out())
                    .containsPattern("trends +trends-1-1798671961 +ACTIVE +1m 17s +2 ");
            assertThat(isobar("status", "--ui", ui.address(), "--json")
                            .json()
                            .at("/topologies/0/name")
                            .asText())
                    .isEqualTo("trends");

            assertThat(isobar("status", "--ui", ui.address(), "trends").out())
                    .containsSubsequence("posts", "english", "count", "sql sink", "java.sql.SQLException", "café 東京");
            assertThat(isobar("status", "--ui", ui.address(), "trends", "--json")
                            .component("posts")
                            .toString())
                    .contains(
                            "\"executors\":1",
                            "\"tasks\":1",
                            "\"emitted\":13318",
                            "\"acked\":13298",
                            "\"failed\":19",
                            "\"rate\":null");
        }
    }

    @Test
    void countsBeforeTheFirstReportAreMissingAndNotZero() throws IOException {
        try (ReplayServer ui = ReplayServer.running().serve("young/")) {
            assertThat(isobar("status", "--ui", ui.address(), "trends", "--json")
                            .component("count")
                            .get("acked")
                            .isNull())
                    .isTrue();
        }
    }

    @Test
    void checkFailsOnTroubleAndSaysWhy() throws IOException {
        List<Recordings.Poll> polls = Recordings.series("crash-loop");
        Recordings.Poll crashed = polls.get(polls.size() - 1);
        try (ReplayServer ui = ReplayServer.start().serve(crashed)) {
            CommandResult one = isobar("status", "--ui", ui.address(), crashed.topologyId(), "--check", "--json");
            CommandResult all = isobar("status", "--ui", ui.address(), "--check");

            assertThat(one.status()).isOne();
            assertThat(one.json().get("verdict").toString())
                    .startsWith("{\"state\":\"failing\",\"cause\":\"worker-down\",\"component\":\"parse\"");
            assertThat(all.status()).isOne();
            assertThat(all.out()).contains("Failing", "\"parse\" threw");
            assertThat(isobar("status", "--ui", ui.address(), crashed.topologyId())
                            .status())
                    .isZero();
        }
    }

    @Test
    void checkPassesATopologyThatSomebodyHasDeactivated() throws IOException {
        try (ReplayServer ui = ReplayServer.running()) {
            ui.edit("/api/v1/topology/" + Recordings.TRENDS, page -> page.put("status", "INACTIVE"));

            CommandResult status = isobar("status", "--ui", ui.address(), "trends", "--check");

            assertThat(status.status()).isZero();
            assertThat(status.out()).startsWith("Paused: Its spouts are stopped.");
        }
    }

    @Test
    void aMissingTopologyFailsInOneSentence() throws IOException {
        try (ReplayServer ui = ReplayServer.running()) {
            CommandResult status = isobar("status", "--ui", ui.address(), "nope");
            assertThat(status.status()).isOne();
            assertThat(status.err()).hasLineCount(1).contains("no topology \"nope\"");
        }
    }

    @Test
    void countsOfBundlesAreMarkedAsTuples() throws IOException {
        try (ReplayServer ui = ReplayServer.running().bundlingPosts()) {
            CommandResult json = isobar("status", "--ui", ui.address(), "trends", "--json");

            assertThat(json.component("posts").toString()).contains("\"emitted\":13318", "\"bundled\":true");
            assertThat(json.component("count").toString()).contains("\"bundled\":false");
            assertThat(json.json()
                            .get("wires")
                            .valueStream()
                            .filter(wire -> wire.get("bundled").asBoolean())
                            .map(wire -> wire.get("to").asText()))
                    .containsExactly("english");
            assertThat(isobar("status", "--ui", ui.address(), "trends").out())
                    .containsPattern("posts .* 13,318 tuples +13,298 tuples")
                    .doesNotContainPattern("(?m)^count .*tuples")
                    .contains("Tuples are not records");
        }
    }
}
