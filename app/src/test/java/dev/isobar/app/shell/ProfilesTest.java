package dev.isobar.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.profile.ClusterProfile;
import dev.isobar.cluster.replay.Recordings;
import dev.isobar.cluster.replay.ReplayServer;
import java.nio.file.Files;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Manages profiles, and operates a cluster through one. */
class ProfilesTest extends ClusterTest {
    @Test
    void aProfileIsTestedSavedWithoutItsTokenAndRemovedWithIt() throws Exception {
        start();
        user.press("Add a Cluster…");
        user.type("Name", "prod");
        answer("Save");
        user.sees(".dialog-pane .fault", "needs the address of its Storm UI");

        user.type("Storm UI address, with any proxy's path", ui.address());
        choose("Storm UI sign-in", "Bearer token");
        user.type("Storm UI password or token", "t0ken");
        ui.serve(
                        "/api/v1/topology-workers/isobar-connection-test",
                        500,
                        Recordings.text("errors/no-such-topology.json"))
                .handle("/api/v1/listLogs?", exchange -> ReplayServer.reply(exchange, 401, ""));
        answer("Test Connection");
        user.sees(".checks > .passed", "Storm UI", "Topologies: 1");
        user.sees(".checks > .failed", "Log viewer", "401");
        assertThat(keychain.get("cluster/prod/ui")).isEmpty();

        answer("Save");
        user.sees(".cluster-page", "Storm 2.8.3", "leads", "Slots: 4", "2 free", "not booked");
        segment("Workers");
        user.sees(".table-cell", "localhost:6701", "trends", "640 MB");
        assertThat(keychain.get("cluster/prod/ui")).hasValue("t0ken");
        assertThat(temporary.resolve("home/clusters/prod.yaml")).content().doesNotContain("t0ken");

        ui.handle("/api/v1/", exchange -> ReplayServer.reply(exchange, 500, "<html>"));
        user.press("Edit Profile…");
        answer("Save");
        user.sees(".banner", "500");
        user.sees(".clusters", "No answer");

        clickOn("Actions on prod");
        user.click(user.find(".menu-item", "Remove…"));
        answer("Remove");
        user.seesNo(".cluster-page");
        assertThat(profiles().names()).isEmpty();
        assertThat(keychain.get("cluster/prod/ui")).isEmpty();
    }

    @Test
    @Tag("long")
    void aConnectionsOverridesAreSavedUnlessOneSpellsOutAPassword() throws Exception {
        start();
        user.press("Add a Cluster…");
        user.type("Name", "prod");
        user.type("Storm UI address, with any proxy's path", ui.address());
        user.click(user.find(".dialog-pane .tab", "Connections"));
        user.type("Overrides of connections", "shop.password = hunter2");
        answer("Save");
        user.sees(".dialog-pane .fault", "spells out a password");
        assertThat(profiles().names()).isEmpty();

        user.type("Overrides of connections", "shop.database = jdbc:h2:mem:a;MODE=MySQL");
        answer("Save");

        user.seesNo(".dialog-pane");
        assertThat(profiles().load("prod").connections())
                .isEqualTo(Map.of("shop.database", "jdbc:h2:mem:a;MODE=MySQL"));
    }

    @Test
    void aStormYamlFillsTheFormAndAnotherProfilesNameIsRefused() throws Exception {
        ClusterProfile existing =
                ClusterProfile.named("production").ui(ui.address()).build();
        profiles().save(existing);
        start();
        user.chooses.add(Files.writeString(
                folder.resolve("storm.yaml"),
                "nimbus.seeds: [127.0.0.1]\nnimbus.thrift.port: %d\nui.port: %<d\n".formatted(ui.port())));
        user.menu("Cluster", "Import a storm.yaml…");
        user.sees(".dialog-pane", "does not say where Storm UI runs");
        assertThat(user.field("Nimbus hosts, to submit and rebalance").getText())
                .isEqualTo("127.0.0.1:" + ui.port());
        answer("Save");
        user.sees(".dialog-pane .fault", "There is a cluster named \"production\" already");
        assertThat(profiles().load("production")).isEqualTo(existing);
        assertThat(ui.takeRequests()).as("a folded cluster is asked nothing").isEmpty();
    }

    @Test
    void whatStopsATopologyAsksFirstNamingItAndItsCluster() throws Exception {
        watchOnProd("trends");
        user.press("Kill…");
        user.sees(".dialog-pane", "Kill trends on prod?", ui.address());
        answer("Cancel");
        user.press("Deactivate…");
        user.sees(".dialog-pane", "Deactivate trends on prod?");
        assertThat(ui.takeRequests()).noneMatch(request -> request.method().equals("POST"));

        ui.serve("states/inactive");
        answer("Deactivate");
        user.sees(".status", "Inactive");
        user.press("Activate");
        user.press("Kill…");
        user.type("Seconds to drain", "x");
        answer("Kill");
        user.sees(".dialog-pane .fault", "Seconds to drain: give a whole number");
        user.type("Seconds to drain", "6");
        ui.handle(TOPOLOGY + "/kill", exchange -> {
            ui.serve("states/killed");
            ReplayServer.reply(exchange, 200, Recordings.text("actions/kill.json"));
        });
        answer("Kill");
        user.sees(".status", "Killed");
        assertThat(ui.takeRequests())
                .filteredOn(request -> request.method().equals("POST"))
                .extracting(ReplayServer.Request::path)
                .containsExactlyInAnyOrder(TOPOLOGY + "/deactivate", TOPOLOGY + "/activate", TOPOLOGY + "/kill/6");
    }

    @Test
    void tablesFollowTheSelectionAndTheTimeWindow() throws Exception {
        ui.serve(TOPOLOGY + "/component/count?window=600", 200, Recordings.text("states/no-ackers-component.json"))
                .serve(TOPOLOGY + "/lag", 200, """
                        {"posts": {"spoutId": "posts", "spoutType": "KAFKA", "spoutLagResult": {"tweets": {
                          "0": {"consumerCommittedOffset": 10, "logHeadOffset": 4331, "lag": 4321}}}}}""");
        watchOnProd("trends");
        bottomTab("Statistics");
        user.sees(".statistics", "All components");
        user.sees(".table-cell", "posts", "localhost:6700", "13,318");
        segment("Errors");
        user.sees(".table-cell", "sql sink", "SQLException", "10");
        segment("Config");
        user.type("Search the table", "message.timeout.secs");
        user.eventually(() -> assertThat(user.texts(".statistics .table-cell"))
                .contains("topology.message.timeout.secs")
                .doesNotContain("topology.name"));
        assertThat(ui.takeRequests()).noneMatch(request -> request.path().endsWith("/lag"));
        segment("Lag");
        user.sees(".table-cell", "tweets 0", "4,321");

        segment("Inputs");
        user.select("count");
        user.eventually(() -> assertThat(user.texts(".statistics .table-cell"))
                .contains("english", "fields")
                .doesNotContain("posts"));
        segment("10 min");
        user.command("Actual Size");
        user.seesOnCard("count", "1,310 executed");
        user.sees(".status", "means over 10 min");
    }
}
