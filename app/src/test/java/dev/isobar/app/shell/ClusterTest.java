package dev.isobar.app.shell;

import dev.isobar.cluster.profile.ClusterProfile;
import dev.isobar.cluster.profile.ProfileStore;
import dev.isobar.cluster.replay.Recordings;
import dev.isobar.cluster.replay.ReplayServer;
import dev.isobar.sandbox.live.FrontDoor;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import javafx.scene.control.Labeled;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test a Storm UI and log viewer that replay recordings, and the gestures that clusters need. */
abstract class ClusterTest extends WindowTest {
    static final String TOPOLOGY = "/api/v1/topology/" + Recordings.TRENDS;

    ReplayServer ui;

    @BeforeEach
    void serve() throws IOException {
        ui = ReplayServer.running();
    }

    @AfterEach
    void stopServing() {
        ui.close();
    }

    ProfileStore profiles() {
        return workflows.clusters().profiles();
    }

    void watchOnProd(String topology) throws Exception {
        watch(ClusterProfile.named("prod").ui(ui.address()).build(), topology);
    }

    void watch(ClusterProfile profile, String topology) throws Exception {
        profiles().save(profile);
        start();
        clickOn("Topologies of " + profile.name());
        user.press(topology);
    }

    /** Clicks the control that has this accessible text. */
    void clickOn(String name) {
        user.click(user.find("*", node -> name.equals(node.getAccessibleText())));
    }

    void choose(String list, String item) {
        clickOn(list);
        user.click(user.find(".combo-box-popup .list-cell", item));
    }

    /** Presses a dialog's button, and not one of the same name behind it. */
    void answer(String button) {

        user.click(user.find(".dialog-pane .button", node -> button.equals(((Labeled) node).getText())));
    }

    void segment(String name) {
        user.click(user.find(".segment", name));
    }

    void bottomTab(String name) {
        user.click(user.find(".bottom-tabs .tab", name));
    }

    /** Saves the profile prod for a Nimbus that takes the user ops, and puts the password into the keychain. */
    void addProd(FrontDoor nimbus) throws Exception {
        profiles()
                .save(ClusterProfile.named("prod")
                        .nimbus(List.of(nimbus.address()))
                        .nimbusLogin(ClusterProfile.NimbusAuth.DIGEST, "ops")
                        .hostMap(Map.of("127.0.0.1", ui.address()))
                        .build());
        keychain.put("cluster/prod/nimbus", "pa55");
    }
}
