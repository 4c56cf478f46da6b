package dev.isobar.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.isobar.cluster.profile.ClusterProfile;
import dev.isobar.cluster.replay.ReplayServer;
import dev.isobar.cluster.replay.ViewerFiles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import org.junit.jupiter.api.Test;

/** A cluster's page, and what is done from it on call. */
class FleetTest extends ClusterTest {
    private ClusterProfile prod(boolean readOnly) {
        return ClusterProfile.named("prod")
                .ui(ui.address())
                .hostMap(Map.of("localhost", ui.address()))
                .readOnly(readOnly)
                .build();
    }

    private List<String> listed() {
        return user.texts(".cluster-page .table-cell").stream()
                .filter(text -> text.matches("trends|unseen"))
                .toList();
    }

    @Test
    void theWorstTopologyIsListedFirstAndNothingLooksHealthyWhileTheClusterIsSilent() throws Exception {
        ui.edit("/api/v1/topology/summary", page -> {
            ArrayNode rows = (ArrayNode) page.get("topologies");
            rows.add(rows.get(0).<ObjectNode>deepCopy().put("name", "unseen").put("id", "unseen-9-1"));
        });
        ui.edit(TOPOLOGY, page -> page.put("status", "INACTIVE"));
        profiles().save(prod(false));
        start();
        user.press("prod");

        user.sees(".cluster-page", "not booked");
        user.sees(".table-cell", "Paused", "Cannot see");
        user.eventually(() -> assertThat(listed()).containsExactly("unseen", "trends"));
        user.sees(".clusters", "paused", "cannot see");
        user.sees(".page-head", "2 topologies");
        ui.edit("/api/v1/topology/summary", page -> ((ArrayNode) page.get("topologies")).remove(1));
        user.eventually(() -> assertThat(listed()).containsExactly("trends"));
        assertThat(User.ask(() -> user.texts(".page-head")))
                .as("from the same listing as the table")
                .anyMatch(text -> text.endsWith("1 topology"));

        ui.handle("/api/v1/topology/summary", exchange -> ReplayServer.reply(exchange, 503, "down"));
        user.eventually(() -> assertThat(user.texts(".cluster-page .table-cell"))
                .contains("trends")
                .doesNotContain("Paused"));
        user.eventually(() -> assertThat(user.texts(".clusters")).doesNotContain("paused"));
    }

    @Test
    void aClusterIsNotCalledEmptyWhileItsFirstReadingIsOnItsWay() throws Exception {
        ui.handle(TOPOLOGY, exchange -> {
            LockSupport.parkNanos(Duration.ofSeconds(2).toNanos());
            ReplayServer.reply(exchange, 503, "busy");
        });
        profiles().save(prod(false));
        start();
        user.press("prod");

        List<String> seen = new ArrayList<>();
        user.eventually(() -> {
            seen.addAll(user.texts(".cluster-page"));
            assertThat(listed()).containsExactly("trends");
        });
        assertThat(seen).noneMatch(text -> text.contains("No topology runs"));
    }

    @Test
    void theDaemonsLogsOpenFromTheClustersPage() throws Exception {
        ui.logs(new ViewerFiles()
                .put("nimbus.log", "Elected leader\nAssigned trends\n")
                .put("supervisor.log", "Slot 6700 is empty\n"));
        profiles().save(prod(false));
        start();
        user.press("prod");

        user.press("Show Nimbus's Log");
        user.sees(".log-file", "Elected leader", "Assigned trends");
        user.type("Filter these lines", "TRENDS");
        user.eventually(() -> assertThat(user.texts(".log-file .list-cell"))
                .contains("Assigned trends")
                .doesNotContain("Elected leader"));

        user.press("prod");
        user.click(user.find(".cluster-page .table-cell", "2.8.3"));
        user.sees(".log-file", "Slot 6700 is empty");
    }

    @Test
    void anAcknowledgedErrorNoLongerMarksItsCard() throws Exception {
        watch(prod(false), "trends");
        Node red = user.find(".component", card -> User.is(card, "error"));

        user.click(red.lookup(".marker"));
        user.press("Acknowledge");
        user.eventually(() -> assertThat(User.is(red, "error")).isFalse());

        user.command("Show Acknowledged Errors");
        user.eventually(() -> assertThat(User.is(red, "error")).isTrue());
    }

    @Test
    void aReadOnlyProfileOffersNothingThatChangesTheCluster() throws Exception {
        watch(prod(true), "trends");
        user.sees(".page-head", "read-only");
        user.find(".component", "Spout");

        assertThat(User.ask(() -> user.shown(".button")
                        .map(button -> ((Labeled) button).getText())
                        .toList()))
                .doesNotContain("Kill…", "Deactivate…", "Rebalance…");
        MenuBar menus = (MenuBar) user.find(".menu-bar");
        assertThat(User.ask(() -> menus.getMenus().stream()
                        .filter(menu -> menu.getText().equals("_Cluster"))
                        .flatMap(menu -> menu.getItems().stream())
                        .filter(MenuItem::isDisable)
                        .map(MenuItem::getText)
                        .toList()))
                .contains(
                        "Deactivate…",
                        "Rebalance…",
                        "Roll Back…",
                        "Kill…",
                        "Change Log Level…",
                        "Restart a Worker…",
                        "Dump a Worker's Threads…")
                .doesNotContain("Acknowledge All Errors");
    }
}
