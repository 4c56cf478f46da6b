package dev.isobar.app.cli;

import static dev.isobar.app.cli.CommandResult.isobar;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.replay.ReplayServer;
import java.io.IOException;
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
    void aMissingTopologyFailsInOneSentence() throws IOException {
        try (ReplayServer ui = ReplayServer.running()) {
            CommandResult status = isobar("status", "--ui", ui.address(), "nope");
            assertThat(status.status()).isOne();
            assertThat(status.err()).hasLineCount(1).contains("no topology \"nope\"");
        }
    }
}
