package dev.isobar.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import javafx.scene.input.KeyCode;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.Test;

/** Runs in the real sandbox. */
class RunTest extends WindowTest {
    @Test
    void flightDelaysDrawnOnAnEmptyCanvasAcksEveryFlight() throws Exception {
        startEmpty();
        user.place("file-source", 130, 100);
        user.enter("Name", "flights");
        user.chooses.add(User.FLIGHTS);
        user.press("Browse…");
        user.seesOnCard("flights", "date, delay, distance, origin, destination");
        user.place("filter", 470, 100);
        user.enter("Keep when", "delay > 15");
        user.wire("flights", "filter");
        user.place("count", 170, 330);
        user.wire("filter", "count");
        user.select("count");
        user.enter("Executors", "3");
        user.click(user.find(".check-box", "origin"));
        user.sees(".wire-label", "fields: origin");
        user.place("file-sink", 510, 330);
        user.wire("count", "file-sink");
        user.select("file-sink");
        user.type("File", "out.jsonl");

        user.press("Run");

        user.seesOnCard("flights", "20,000 acked");
        user.sees(".status", "Finished");
        user.seesOnCard("count", "4,349 executed");
        user.sees(".wire-label .count", "20,000", "4,349");
        assertThat(Files.readAllLines(folder.resolve("out.jsonl")))
                .hasSize(4_349)
                .contains("{\"origin\":\"DFW\",\"count\":269}");

        user.seesOnCard("count", "idle 100%");
        user.sees(".wire-label .queue", "queue 0");
        user.select("count");
        user.click(User.ask(() -> user.card("count").lookup(".executors")));
        user.sees(".executor-sheet", "[", "Share of its tuples", "Hottest keys", "%");
        user.press("Close");
        user.click(user.find(".wire-label .grouping", "fields: origin"));
        user.sees(".tuples", "origin: string", "delay: long");
        user.type("Filter the tuples", "origin=nowhere");
        user.sees(".tuples", "None of the traced records");
        user.type("Filter the tuples", "2001");
        user.press("Pause Sampling");
        user.sees(".tap-tools", "filter → count", "paused");
        user.press("Use as Preview Input");
        user.sees(".tuples-tools", "filter → count: ", " tuples");
        user.press("Stop Preview");

        user.select("filter");
        user.enter("Keep when", "delay > 100000");
        user.sees(".notice", "The drawing has changed since this run");
        user.press("Run");
        user.seesNo(".notice");
        user.command("Actual Size");
        user.seesOnCard("filter", "20,000 executed");
        user.seesOnCard("count", "0 executed");

        user.press("Stop");
        user.seesNo(".status");
        user.seesOnCard("filter", "delay > 100000");
        user.shortcut(KeyCode.DIGIT3);
        user.sees(".build", "Stopping the earlier run", "Stopped untitled-");
    }

    @Test
    void aBadRecordLeadsFromItsRedCardToItsTraceAndItsLogLine() throws Exception {
        startSample(yaml -> yaml.replace("delay > 15", "100 / (long) delay > 0"));
        Files.writeString(
                folder.resolve("flights.csv"),
                "date,delay,distance,origin,destination\nd,20,1,SFO,LAX\nd,0,1,ORD,JFK\nd,30,1,SFO,DFW\n");
        user.shortcut(KeyCode.DIGIT3);
        user.press("Run");
        user.press("Cancel");
        user.sees(".build", "Cancelled");
        user.seesNo(".status");

        user.press("Run");
        user.seesOnCard("late", "1 rejected", "!");
        assertThat(User.is(user.card("late"), "error")).isTrue();
        assertThat(User.is(user.card("count"), "error")).isFalse();
        user.doubleClick(user.middleOf("late"));
        user.sees(".error-sheet", "flights.csv:3: ", "dead-letters.log", "java.lang.ArithmeticException");

        user.press("Open Log");

        Node entry = user.find(
                ".log .list-cell",
                cell -> User.is(cell, "marked") && ((Labeled) cell).getText().contains("flights.csv:3: "));
        Node log = user.find(".log");
        assertThat(User.ask(() -> log.getLayoutBounds().contains(log.sceneToLocal(entry.localToScene(20, 10)))))
                .isTrue();

        user.click(user.find(".component .marker"));
        user.press("Show Dead Letters");
        user.sees(".letters .table-cell", "flights.csv:3", "ORD");

        user.click(user.find(".component .marker"));
        user.click(user.find(".error-sheet .button", "DelaysTopology.java:"));
        CodeArea java = (CodeArea) user.find(".java");
        user.eventually(() ->
                assertThat(java.getSelectedText()).contains("WholeMath.divide(100, WholeMath.toLong(delay)) > 0"));
        user.shortcut(KeyCode.W);

        user.chooses.add(folder.resolve("renamed.topology.yaml"));
        user.menu("File", "Save As…");
        user.sees(".explorer", "renamed");
        user.shortcut(KeyCode.DIGIT3);
        user.press("Run");
        user.sees(".build", "Stopping the earlier run", "Submitted to the sandbox as renamed-");
    }
}
