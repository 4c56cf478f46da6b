package dev.isobar.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.replay.ReplayServer;
import dev.isobar.workflows.home.Home;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AlertCommandTest {
    private final CommandResult.User user;
    private final Home home;

    private final ReplayServer ui = ReplayServer.start();

    AlertCommandTest(@TempDir Path folder) throws IOException {
        home = new Home(folder);
        user = new CommandResult.User(home);
        assertThat(user.isobar("cluster", "add", "prod", "--ui", ui.address()).status())
                .isZero();
    }

    @AfterEach
    void stop() {
        ui.close();
    }

    @Test
    void rulesAreAddedListedTestedAndRemoved() throws IOException {
        try (ReplayServer chat =
                ReplayServer.start().handle("/hook", exchange -> ReplayServer.reply(exchange, 200, ""))) {
            String id = user.typing(chat.address() + "/hook/s3cret")
                    .isobar("alert", "add", "--cluster", "prod", "--webhook", "ops", "--ask-address")
                    .out()
                    .strip();
            for (int threshold : List.of(5, 2_000_001)) {
                user.isobar(
                        "alert",
                        "add",
                        "--cluster",
                        "prod",
                        "orders",
                        "--on",
                        "lag",
                        "--threshold",
                        threshold,
                        "--for",
                        "5m",
                        "--id",
                        "lag");
            }

            assertThat(user.isobar("alert", "list").out())
                    .hasLineCount(3)
                    .containsPattern(id + " +prod +\\* +Health: failing or degraded for 30 s +the webhook ops")
                    .containsPattern("lag +prod +orders +Lag above 2000001 for 300 s");
            assertThat(user.isobar("alert", "list", "--json")
                            .json()
                            .at("/rules/1")
                            .toString())
                    .contains("\"topology\":\"orders\"", "\"measure\":\"lag\"", "\"seconds\":300", "\"firing\":null");
            assertThat(home.alertRules()).content().doesNotContain("s3cret");

            assertThat(user.isobar("alert", "test", id.substring(0, 5)).out()).contains("The webhook took the test.");
            assertThat(chat.takeRequests())
                    .singleElement()
                    .satisfies(request -> assertThat(request.body()).contains("Test: topologies on prod"));

            assertThat(user.isobar("alert", "remove", id).status()).isZero();
            assertThat(user.isobar("alert", "list").out()).hasLineCount(2);
            assertThat(user.keychain).isEmpty();
        }
    }

    @Test
    void aWebhookWithNoAddressHereIsSavedWithTheVariableToSet() {
        CommandResult added = user.isobar("alert", "add", "--cluster", "prod", "--webhook", "on-call", "--id", "a");

        assertThat(added.status()).isZero();
        assertThat(added.err()).contains("ISOBAR_WEBHOOK_ON_CALL");
        assertThat(user.isobar("alert", "test", "a").status()).isOne();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "alert add --cluster nope                              | 1 | no cluster named",
                "alert add --cluster prod --threshold 3                | 2 | a rule on health has none",
                "alert add --cluster prod --on heap --component x      | 2 | about the whole topology",
                "alert add --cluster prod --on heap --threshold 150    | 2 | from 0 to 99",
                "alert add --cluster prod --for 500ms                  | 2 | a whole number",
                "alert add --cluster prod --webhook https://a.example/ | 2 | A webhook's name",
                "alert add --cluster prod --ask-address                | 2 | needs --webhook",
                "alert remove nope                                     | 1 | There is no rule",
                "watch                                                 | 2 | Say what to watch",
                "watch --cluster prod nope                             | 1 | no cluster named",
                "watch --cluster prod --metrics 70000                  | 2 | is not a port"
            })
    void badInputIsRefusedAndSavesNothing(String command, int status, String message) {
        CommandResult refused = user.isobar((Object[]) command.split(" ", -1));

        assertThat(refused.err()).contains(message);
        assertThat(refused.status()).isEqualTo(status);
        assertThat(home.alertRules()).doesNotExist();
    }

    @Test
    void watchSaysThatItsPortIsTaken() {
        CommandResult refused = user.isobar("watch", "--cluster", "prod", "--metrics", ui.port());

        assertThat(refused.status()).isOne();
        assertThat(refused.err()).contains("Cannot serve metrics on", ":" + ui.port());
    }
}
