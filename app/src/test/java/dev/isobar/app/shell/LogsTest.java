package dev.isobar.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import dev.isobar.cluster.profile.ClusterProfile;
import dev.isobar.cluster.replay.Recordings;
import dev.isobar.cluster.replay.ReplayServer;
import dev.isobar.cluster.replay.ViewerFiles;
import java.nio.file.Files;
import java.util.Comparator;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.Test;

/** Reads logs through a log viewer. */
class LogsTest extends ClusterTest {
    private static String entry(int second, String component, String level, String message) {
        return "2026-12-30 23:06:%02d.000 d.Demo Thread-9-%s-executor[1, 1] [%s] %s\n"
                .formatted(second, component, level, message);
    }

    private void seesLines(String... messages) {
        user.eventually(() -> assertThat(user.shown(".log .list-cell")
                        .sorted(Comparator.comparingDouble(Node::getLayoutY))
                        .map(cell -> ((Labeled) cell).getText())
                        .filter(text -> text != null && !text.isEmpty())
                        .map(text -> text.replaceFirst(".* ", "")))
                .containsExactly(messages));
    }

    @Test
    void allWorkersAreMergedFollowedFilteredSearchedAndSaved() throws Exception {
        String one = entry(11, "posts", "INFO", "first") + entry(13, "count", "WARN", "third");
        ViewerFiles files = new ViewerFiles()
                .put(Recordings.TRENDS + "/6700/worker.log", one)
                .put(Recordings.TRENDS + "/6701/worker.log", entry(12, "count", "INFO", "second"))
                .put(
                        Recordings.TRENDS + "/6701/worker.log.1.gz",
                        entry(1, "count", "INFO", "rotated") + entry(2, "posts", "INFO", "neighbour"));
        ui.logs(files).serve(TOPOLOGY + "/logconfig", 200, Recordings.text("running/logconfig.json"));
        watchOnProd("trends");
        bottomTab("Logs");
        seesLines("first", "second", "third");
        files.put(Recordings.TRENDS + "/6700/worker.log", one + entry(14, "posts", "ERROR", "fourth"));
        seesLines("first", "second", "third", "fourth");
        choose("Level", "WARN+");
        seesLines("third", "fourth");
        choose("Component", "count");
        seesLines("third");
        choose("Level", "All levels");

        user.enter("Filter the log", "ROTATED");
        user.sees(".log-note", "1 match");
        user.click(user.find(".log .list-cell", "rotated"));
        user.robot.push(KeyCode.ENTER);
        seesLines("rotated", "neighbour");

        choose("Log file", "localhost:6701 worker.log");
        seesLines("second");
        user.chooses.add(folder.resolve("saved.log"));
        user.press("Download This Log…");
        user.sees(".log-note", "Saved");
        assertThat(folder.resolve("saved.log")).hasContent(entry(12, "count", "INFO", "second"));

        user.press("Change Log Level…");
        answer("Change Level");
        user.sees(".outcome", "ROOT logs at DEBUG for 5 min");
        assertThat(ui.takeRequests()).anyMatch(request -> request.body().contains("\"timeout\":300"));
    }

    @Test
    void anEarlierRunIsChosenByItsId() throws Exception {
        ui.logs(new ViewerFiles()
                .put(Recordings.TRENDS + "/6700/worker.log", entry(11, "posts", "INFO", "present"))
                .put("trends-7-1798600000/6702/worker.log", entry(1, "count", "ERROR", "earlier"))
                .put("trends-too-8-1798600001/6703/worker.log", entry(2, "count", "ERROR", "foreign")));
        ui.serve("/api/v1/topology-workers/trends-7-1798600000", 500, Recordings.text("errors/topology-gone.json"));
        watchOnProd("trends");
        bottomTab("Logs");
        seesLines("present");

        clickOn("Run of the topology");
        Node earlier = user.find(".combo-box-popup .list-cell", "trends-7-1798600000");
        assertThat(User.ask(() -> user.texts(".combo-box-popup .list-cell"))).noneMatch(run -> run.contains("too"));
        user.click(earlier);
        seesLines("earlier");

        choose("Run of the topology", "This run");
        seesLines("present");
    }

    @Test
    void aLogViewerOutOfReachIsNamedAndMappingItsHostBringsTheError() throws Exception {
        try (ReplayServer dead = ReplayServer.start().handle("/", HttpExchange::close)) {
            watch(
                    ClusterProfile.named("prod")
                            .ui(ui.address())
                            .hostMap(Map.of("localhost", dead.address()))
                            .build(),
                    "trends");
            user.select("sql sink");
            user.click(user.find(".cause", "SQLException"));
            user.sees(".log-note", dead.address(), "\"localhost\"");
            user.press("Map the Host…");
            TextArea mapping =
                    (TextArea) user.find(".text-area", node -> "Host mapping".equals(node.getAccessibleText()));
            user.robot.interact(() -> mapping.setText(mapping.getText().replace(dead.address(), ui.address())));
            answer("Save");
        }
        user.find(
                ".log .list-cell",
                cell -> User.is(cell, "marked") && ((Labeled) cell).getText().contains("SQLException"));
        user.click(user.find(".log .list-cell", cell -> User.is(cell, "frame") && User.is(cell, "marked")));
        user.sees(".dialog-pane", "No open project has Demo.java");

        answer("OK");
        Files.writeString(
                Files.createDirectories(folder.resolve("src/main/java/demo")).resolve("Demo.java"),
                "package demo;\n" + "\n".repeat(16) + "class Demo {}\n");
        user.shortcut(KeyCode.N);
        user.click(user.find(".pages .tab", "trends"));
        user.click(user.find(".component .marker"));
        user.press("Demo.java:18");
        CodeArea editor = (CodeArea) user.find(".java");
        user.eventually(
                () -> assertThat(editor.getText(editor.getCurrentParagraph())).isEqualTo("class Demo {}"));
    }

    @Test
    void aWorkerThatKeepsMovingIsFailingWithEachEarlierLogOneClickAway() throws Exception {
        ui.logs(new ViewerFiles()
                .put(Recordings.TRENDS + "/6701/worker.log", entry(1, "count", "ERROR", "died"))
                .put(Recordings.TRENDS + "/6702/worker.log.err", "Unrecognized VM option\n"));
        watchOnProd("trends");
        user.sees(".status", "Cannot see yet");
        ui.edit(
                TOPOLOGY,
                page -> page.withArray("workers").forEach(worker -> {
                    if (worker.get("port").asInt() == 6701) {
                        ((ObjectNode) worker).put("port", 6703).put("uptimeSeconds", 0);
                    }
                }));
        user.sees(".status", "Failing", "died");
        user.press("Log of localhost:6702");
        user.sees(".log", "Unrecognized VM option");
        user.press("Log of localhost:6701");
        seesLines("died");
    }
}
