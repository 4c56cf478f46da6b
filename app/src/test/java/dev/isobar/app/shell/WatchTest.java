package dev.isobar.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.isobar.cluster.replay.Recordings;
import dev.isobar.cluster.replay.ReplayServer;
import dev.isobar.components.probe.protocol.ConfigKeys;
import dev.isobar.components.probe.protocol.Plan;
import dev.isobar.model.Position;
import java.util.List;
import java.util.concurrent.TimeoutException;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

/** Watches responses recorded from a real Storm UI. */
class WatchTest extends ClusterTest {

    @Test
    void theGroupsOfItsPlanAreFoldedAndOpenToTheirCards() throws Exception {
        Plan plan = new Plan(
                List.of(),
                List.of(),
                List.of(),
                List.of(new Plan.CardGroup("checks", "auditing", List.of("audit", "sql sink"), true)));
        ui.edit(
                "/api/v1/topology/" + Recordings.TRENDS,
                page -> ((ObjectNode) page.get("configuration")).put(ConfigKeys.PLAN, plan.json()));
        watch("trends");

        user.eventually(() ->
                assertThat(user.texts(".component .name")).contains("checks").doesNotContain("audit"));
        Node group = user.card("checks");
        user.eventually(() -> assertThat(User.is(group, "error")).isTrue());
        user.select("checks");
        user.sees(".facts", "Records in", "audit");
        user.doubleClick(user.middleOf("checks"));
        user.seesCards("audit", "sql sink");
        user.sees(".group-bar", "Inside checks, a use of auditing");
    }

    @Test
    void countsOfBundlesAreMarkedAsTuples() throws Exception {
        ui.bundlingPosts();
        watch("trends");

        user.sees(".canvas", "13,298 tuples", " executed");
        user.sees(".status", "* tuples, not records");
        user.select("posts");
        user.sees(".inspector", "13,318 tuples", "Tuples, not records");
    }

    @Test
    void aClustersTopologyIsShownReadOnlyAndItsErrorLeadsToItsLog() throws Exception {
        watch("trends");
        user.sees(".canvas", "Spout", "Bolt", " acked", " executed", "shuffle", "fields");
        Position before = user.positionOf("audit");

        user.drag(user.middleOf("audit"), user.middleOf("audit").add(0, 30));
        user.robot.push(KeyCode.DELETE);
        assertThat(user.positionOf("audit")).isEqualTo(before);

        user.find(".inspector");
        user.shortcut(KeyCode.DIGIT0);
        Node red = user.find(".component", card -> User.is(card, "error"));
        user.click(red.lookup(".marker"));
        user.sees(".trace", "Exception", "    at ");
        user.click(user.find(".trace"));
        user.find(
                ".log .list-cell",
                cell -> User.is(cell, "marked") && ((Labeled) cell).getText().contains("Exception"));
    }

    @Test
    void aClusterThatStopsAnsweringGreysTheViewWhichRecoversInPlace() throws Exception {
        watch("trends");
        Position before = user.positionOf("audit");
        Node canvas = user.find(".canvas");

        ui.handle("/api/v1/topology/trends", exchange -> ReplayServer.reply(exchange, 503, "down"));
        user.sees(".status", "Cannot see", "503");
        assertThat(User.is(canvas, "stale")).isTrue();
        ui.stopHandling("/api/v1/topology/trends");

        user.eventually(() -> assertThat(User.is(canvas, "stale")).isFalse());
        assertThat(user.positionOf("audit")).isEqualTo(before);
    }

    @Test
    void aCrashIsFailingInTheStatusOnItsCardAndInTheProblemsPane() throws Exception {
        List<Recordings.Poll> polls = Recordings.series("crash-loop");
        Recordings.Poll crashed = polls.get(polls.size() - 1);
        ui.serve(crashed);
        watch(crashed.topologyId().replaceFirst("-\\d+-\\d+$", ""));

        user.sees(".status", "Failing", "\"parse\" threw");
        user.sees(".component", "crashed");
        user.sees(".problems", "The run is failing");
        user.find(".pages .tab .verdict-failing", icon -> true);
    }

    @Test
    void aTopologyThatSomebodyElseRedeploysIsFollowed() throws Exception {
        watch("trends");
        user.sees(".canvas", "audit");
        Recordings.Poll next = Recordings.series("healthy").get(0);

        ui.serve(next)
                .edit(
                        "/api/v1/topology/summary",
                        page -> page.get("topologies").forEach(row -> {
                            if (row.get("id").asText().equals(next.topologyId())) {
                                ((ObjectNode) row).put("name", "trends");
                            }
                        }))
                .serve("/api/v1/topology/" + Recordings.TRENDS, 500, Recordings.text("errors/topology-gone.json"));

        user.sees(".outcome", "It has been redeployed", next.topologyId());
        user.press("Show the Inspector");
        user.sees(".inspector", next.topologyId());
    }

    @Test
    void sampledCountsAreMarkedAndWithoutAckersAcksAreNotTracked() throws Exception {
        ui.edit(
                "/api/v1/topology/" + Recordings.TRENDS,
                page -> ((ObjectNode) page.get("configuration"))
                        .put("topology.acker.executors", 0)
                        .put("topology.stats.sample.rate", 0.05));
        watch("trends");

        user.click(user.find(".component", "Spout"));

        user.sees(".component", "≈", " emitted", "not tracked");
        user.sees(".status", "estimated", "acks not tracked");
        user.sees(".inspector", "Acked\nnot tracked");
    }

    private void watch(String topology) throws TimeoutException {
        start();
        user.press("Watch a Cluster…");
        user.enter("Storm UI address", "ftp://127.0.0.1");
        user.sees(".dialog-pane .fault", "is not an address");
        user.enter("Storm UI address", ui.address());
        user.press(topology);
    }
}
