package dev.isobar.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.cluster.history.Recording;
import dev.isobar.cluster.replay.Recordings;
import dev.isobar.cluster.replay.ReplayServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class TimelineTest extends ClusterTest {
    @Test
    void aTopologyThatIsGoneIsScrubbedComparedExportedAndForgotten() throws Exception {
        try (History earlier = new History(workflows.home().history());
                Recording recording = earlier.record(new HistoryKey("old", "orders"))) {
            Recordings.watch("rebalance").forEach(recording::see);
        }
        start();
        user.press("orders · old");
        user.sees(".past", "The past");
        user.seesOnCard("enrich", "×6");

        clickOn("Rebalanced: enrich 2 → 6");
        user.sees(".readout", "Rebalanced: enrich 2 → 6");
        user.robot.push(KeyCode.HOME);
        user.seesOnCard("enrich", "×2");
        user.robot.push(KeyCode.RIGHT);
        user.seesOnCard("enrich", "198/s");
        user.press("Compare with This Moment");
        user.press("Go to the End");
        user.sees(".comparison .table-cell", "×2 → ×6", "198/s → 402/s (+103%)");

        user.select("enrich");
        segment("10 min");
        user.sees(".trend", "last 72 s");

        Path csv = folder.resolve("out.csv");
        user.chooses.add(csv);
        user.press("Export History as CSV…");
        user.sees(".outcome", "Exported 19 moments");
        assertThat(csv).content().contains("\"enrich\",\"BOLT\",6,");

        user.press("Forget orders on old…");
        answer("Forget");
        user.seesNo(".histories");
        user.seesNo(".timeline");
        assertThat(workflows.history().subjects()).isEmpty();
    }

    @Test
    void aLiveTopologyShowsItsPastAndComesBack() throws Exception {
        watchOnProd("trends");
        user.sees(".status", "Cannot see yet");
        user.press("Deactivate…");
        answer("Deactivate");
        ui.edit(TOPOLOGY, page -> page.put("status", "INACTIVE"));
        user.sees(".status", "Inactive");

        user.click(user.find(".time-mark", mark -> mark.getAccessibleText().equals("Deactivated from Isobar")));
        user.robot.push(KeyCode.HOME);
        user.sees(".status", "Cannot see yet");
        user.sees(".past", "The past");
        user.find(".page-head .button", "Activate");
        user.click(user.find(".component", card -> User.is(card, "error")).lookup(".marker"));
        user.sees(".trace", "Exception", "History keeps no messages", "    at ");

        user.press("Back to Live");
        user.sees(".status", "Inactive");
        user.seesNo(".past");
        user.seesNo(".error-sheet");
    }

    @Test
    void aDamagedHistoryIsNamedAndTheLiveViewGoesOn() throws Exception {
        Path file = Files.writeString(
                Files.createDirectories(workflows.home().history()).resolve("history.db"), "not a database".repeat(20));

        watchOnProd("trends");

        user.sees(".timeline", "Nothing is being recorded", "is damaged");
        user.sees(".status", "Cannot see yet");
        assertThat(file).hasContent("not a database".repeat(20));
    }

    @Test
    void aRuleCanCoverTheHealthOfAWholeCluster() throws Exception {
        watchOnProd("trends");
        user.command("Add an Alert Rule");
        user.sees(".dialog-pane", "Fires when the verdict is Failing or Degraded");
        choose("Applies to", "All topologies on prod");
        answer("Save");
        user.seesNo(".dialog-pane");
        user.command("Show Alert Rules");
        user.sees(".rule", "Health: failing or degraded for 30 s", "All topologies on prod");

        ui.handle("/api/v1/topology", exchange -> ReplayServer.reply(exchange, 503, ""));

        user.sees(".rule", "Not known", "cannot see", "503");
    }

    @Test
    void aRuleIsTriedSavedAndFiresWithItsTabClosed() throws Exception {
        ui.handle("/hook", exchange -> ReplayServer.reply(exchange, 200, "ok"));
        watchOnProd("trends");
        user.sees(".status", "Cannot see yet");
        user.command("Add an Alert Rule");
        choose("Measure", "Silence");
        user.type("Seconds it must last", "0");
        user.click(user.find(".check-box", "Call a webhook"));
        answer("Save");
        user.sees(".dialog-pane .fault", "The webhook team has no address");
        user.type("Address", ui.address() + "/hook/s3cret");
        answer("Test");
        user.sees(".dialog-pane", "The webhook took the test. The desktop took the test.");
        answer("Save");
        user.seesNo(".dialog-pane");
        user.command("Close Tab");
        user.seesNo(".timeline");
        user.command("Show Alert Rules");
        user.sees(".rules-page", "or by isobar watch", "tells this window, the desktop, the webhook team");

        ui.serve(TOPOLOGY, 500, Recordings.text("errors/topology-gone.json")).serve("empty/");

        user.sees(".alert-banner", "Alert: trends on prod", "it is not running");
        user.sees(".rule", "Firing");
        List<String> posted = new ArrayList<>();
        user.eventually(() -> {
            ui.takeRequests().stream()
                    .filter(request -> request.path().equals("/hook/s3cret"))
                    .forEach(request -> posted.add(request.body()));
            assertThat(posted).hasSize(2).last().asString().contains("\"state\":\"firing\"");
            assertThat(user.notifications).hasSize(2).last().asString().startsWith("Alert: trends on prod");
        });
        assertThat(workflows.home().alertRules()).content().contains("team").doesNotContain("s3cret");

        user.press("Remove…");
        answer("Remove");
        user.sees(".rules-page", "No alert rules");
        user.eventually(() -> assertThat(keychain.get("webhook/team")).isEmpty());
    }
}
