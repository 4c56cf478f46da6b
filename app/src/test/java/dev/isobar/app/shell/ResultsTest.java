package dev.isobar.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The Results and Tests tabs. */
class ResultsTest extends WindowTest {
    @Test
    void aSinkOpensWhatTheRunWroteAlsoWhileTheRunHasItsDatabaseOpen() throws Exception {
        Files.writeString(folder.resolve("in.csv"), "name,n\na,9\nb,10\nbad,x\nc,-1\n");
        Files.writeString(folder.resolve("a.topology.yaml"), """
                isobar: 1
                components:
                  in:
                    type: file-source
                    properties: {path: in.csv, fields: [{name: name, type: string}, {name: n, type: long}]}
                  table: {type: sql-sink, inputs: [{from: in}], properties: {table: counts, key: [name]}}
                  file: {type: file-sink, inputs: [{from: in}], properties: {path: out.jsonl}}
                  log: {type: log-sink, inputs: [{from: in}]}
                """);
        user = new User(workflows, folder, Optional.of(folder));
        user.seesCards("in", "table", "file", "log");
        user.press("Run");
        user.sees(".status", "Finished", "1 record was rejected");
        user.select("table");
        user.enter("Table", "not_yet_run");

        user.doubleClick(user.middleOf("table"));
        user.sees(".results", "The table has 3 rows.", "counts in ");
        user.click(user.find(
                ".results .column-header",
                header -> WindowReader.textsIn(header).toList().equals(List.of("N"))));
        user.press("Refresh Results");
        user.seesNo(".results .progress-indicator");
        user.press("Copy Results");
        assertThat(User.ask(() -> Clipboard.getSystemClipboard().getString())).isEqualTo("""
                {"NAME": "c", "N": -1}
                {"NAME": "a", "N": 9}
                {"NAME": "b", "N": 10}
                """);

        user.select("file");
        user.sees(".results", "The file has 3 rows.", "out.jsonl");
        user.sees(".results .table-cell", "a", "-1");
        user.select("log");
        user.sees(".results", "Show the Log");
        user.press("Sample the Tuples from in");
        user.sees(".tap-tools", "in → log");
    }

    @Test
    @Tag("long")
    void aSinkInsideASavedGroupOpensItsResults() throws Exception {
        Files.writeString(folder.resolve("keep.group.yaml"), """
                isobar: 1
                components:
                  input: {type: group-input}
                  file: {type: file-sink, inputs: [{from: input}], properties: {path: out.jsonl}}
                """);
        Files.writeString(folder.resolve("ticks.topology.yaml"), """
                isobar: 1
                components:
                  in: {type: generator, properties: {records: 3, fields: [{name: n, kind: sequence}]}}
                  kept: {saved-group: keep, inputs: [{from: in}]}
                """);
        user = new User(workflows, folder, Optional.of(folder));
        user.seesCards("in", "kept");
        user.press("Run");
        user.sees(".status", "Finished");

        user.doubleClick(user.middleOf("kept"));
        user.doubleClick(user.middleOf("kept.file"));
        user.sees(".results", "kept.file", "The file has 3 rows.");
    }

    @Test
    void aFailedTestShowsItsCellsLeadsToItsCardAndIsAccepted() throws Exception {
        Path test = Files.writeString(
                Files.createDirectories(folder.resolve("tests/delays")).resolve("late.json"), """
                {"isobar": 1,
                 "inputs": {"flights": [{"date": "", "delay": 16, "origin": "SFO", "destination": "LAX"}]},
                 "outputs": [{"component": "output", "tuples": [{"origin": "SFO", "count": 2}, {"origin": "JFK", "count": 7}]}]}
                """);
        startSample();

        user.shortcut(KeyCode.SHIFT, KeyCode.T);
        user.sees(".tests", "late: failed", "0 passed, 1 failed");
        user.sees(".differences .table-cell", "changed", "2 → 1", "missing", "JFK");
        user.click(user.find(".test-list .list-cell", "Into output: 1 changed, 1 missing"));
        user.seesSelected("output");

        user.press("Accept New Result…");
        user.press("Accept");
        user.sees(".tests", "late: passed");
        assertThat(test)
                .content()
                .contains("{\"origin\": \"SFO\", \"count\": 1}")
                .doesNotContain("JFK");

        user.select("late");
        user.enter("Keep when", "delay > 20");
        user.sees(".tests", "late: passed before the last edit");
        user.press("Run Selected Test");
        user.sees(".tests", "Into output: 1 missing");
    }

    @Test
    void aSampleThatIsRunFromTheWelcomePageIsTheUsersOwnCopy() throws Exception {
        start();

        Node sample = user.find(".sample", "flight-delays");
        user.click(User.ask(() -> sample.lookup(".run-sample")));
        user.press("Cancel");
        user.select("output");
        user.menu("Run", "Show Results");

        user.sees(
                ".results",
                folder.resolve("samples/flight-delays/late-flights.jsonl").toString());
    }
}
