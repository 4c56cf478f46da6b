package dev.isobar.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.cluster.history.Recording;
import dev.isobar.cluster.replay.Recordings;
import dev.isobar.workflows.home.Samples;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Takes the manual's pictures, but for the tour's. Those of a cluster show responses recorded from a real one. */
@Tag("long")
class ScreenshotsTest extends ClusterTest {
    private static final String FLUX = """
            name: orders
            components:
              - {id: pool, className: shop.Pool, constructorArgs: ["${host}"], properties: [{name: password, value: example}]}
            spouts:
              - {id: orders, className: shop.OrderSpout, constructorArgs: [ref: pool]}
            bolts:
              - {id: price, className: shop.PriceBolt, parallelism: 4}
              - {id: store, className: shop.StoreBolt, constructorArgs: [ref: pool], parallelism: 2}
            streams:
              - {from: orders, to: price, grouping: {type: SHUFFLE}}
              - {from: price, to: store, grouping: {type: FIELDS, args: [customer]}}
            """;

    private void openSample(String name) throws Exception {
        Path copy = folder.resolve(name);
        new Samples(User.SAMPLES, folder, false).copy(name, copy);
        user = new User(workflows, copy, Optional.of(copy.resolve(name + ".topology.yaml")));
    }

    @Test
    void aRunAndItsExecutors() throws Exception {
        openSample("flight-delays");
        user.menu("View", "Dark");
        user.select("flights");
        user.enter("Records per second", "300");
        user.shortcut(KeyCode.S);
        user.press("Run");
        user.eventually(() -> assertThat(user.texts(".component")).anyMatch(text -> text.matches("[6-9],\\d+ acked")));
        user.click(user.find(".tab", "Live"));
        user.select("count");
        bottomTab("Statistics");
        Screenshots.take(user, "running");

        user.click(User.ask(() -> user.card("count").lookup(".executors")));
        user.sees(".executor-sheet", "Hottest keys", "%");
        Screenshots.take(user, "executors");
    }

    @Test
    void theShopRunning() throws Exception {
        openSample("shop");
        for (String source : List.of("orders", "payments")) {
            user.select(source);
            user.enter("Records per second", "20");
        }
        user.robot.push(KeyCode.F6).push(KeyCode.ESCAPE);
        user.shortcut(KeyCode.S);
        user.press("Run");
        user.sees(".status", "Healthy");
        user.robot.sleep(20_000);
        user.shortcut(KeyCode.DIGIT0);
        Screenshots.take(user, "shop");
    }

    @Test
    void aBoltOfYourOwn() throws Exception {
        openSample("flight-delays");
        user.select("late");
        user.menu("Code", "New Bolt…");
        user.type("Class name", "TidyUp");
        user.press("Create");
        user.sees(".java .keyword", "extends");
        user.sees(".palette", "This project", "TidyUp");
        Screenshots.take(user, "own-code");
    }

    @Test
    void aClustersProfile() throws Exception {
        watchOnProd("trends");
        user.sees(".status", "Cannot see yet");
        clickOn("Actions on prod");
        user.click(user.find(".menu-item", "Edit"));
        choose("Storm UI sign-in", "Bearer token");
        user.sees(".dialog-pane", "Test Connection");
        Screenshots.take(user, "profile");
    }

    @Test
    void theDoctorsSizing() throws Exception {
        List<Recordings.Poll> polls = Recordings.series("slow-bolt");
        ui.serve(polls.get(0));
        watchOnProd(polls.get(0).topologyId().replaceFirst("-\\d+-\\d+$", ""));
        bottomTab("Doctor");
        user.type("Target rate", "400");
        user.seesOnCard("enrich", "3,066 executed");
        ui.serve(polls.get(3));
        user.seesOnCard("enrich", "5,408 executed");
        ui.serve(polls.get(6));
        user.sees(".doctor", "enrich is the bottleneck", "For 400/s");
        Screenshots.take(user, "doctor");
    }

    @Test
    void twoMomentsCompared() throws Exception {
        try (History earlier = new History(workflows.home().history());
                Recording recording = earlier.record(new HistoryKey("prod", "orders"))) {
            Recordings.watch("rebalance").forEach(recording::see);
        }
        start();
        user.press("orders · prod");
        clickOn("Rebalanced: enrich 2 → 6");
        user.robot.push(KeyCode.HOME).push(KeyCode.RIGHT);
        user.seesOnCard("enrich", "198/s");
        user.press("Compare with This Moment");
        user.press("Go to the End");
        user.sees(".comparison .table-cell", "×2 → ×6");
        Screenshots.take(user, "history");
    }

    @Test
    void anImportedFluxFile() throws Exception {
        start();
        user.chooses.add(Files.writeString(folder.resolve("shop.yaml"), FLUX));
        user.press("Import Flux…");
        user.press("Import");
        user.sees(".remark", "shop.StoreBolt");
        user.press("Close");
        user.select("store");
        Screenshots.take(user, "flux");
    }
}
