package dev.isobar.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.app.cli.HandWrittenJar;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.file.TopologyFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import javafx.scene.control.TextArea;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Topologies from jars and clusters, exports and comparisons, by the user's gestures. */
class CompiledTest extends ClusterTest {
    private void openJar(Path jar, String mainClass, String arguments) {
        user.chooses.add(jar);
        user.command("open a topology from a jar");
        user.sees(".dialog-pane", "This runs the jar's code on this computer");
        user.type("Main class", mainClass);
        user.type("Arguments", arguments);
        answer("Run and Open");
    }

    private void runInTheSandbox() {
        user.press("Run in the Sandbox…");
        user.sees(".dialog-pane", "Isobar cannot tell what its code reads and writes");
        answer("Run");
    }

    private void seesTuplesMoveIn(String topology) {
        user.sees(".page-head", topology + " on the sandbox");
        user.eventually(() -> assertThat(user.texts(".component")).anyMatch(text -> text.matches("[1-9].* executed")));
    }

    @Test
    void aJarsTopologyIsDrawnAndSavedAsAProject() throws Exception {
        Path jar = HandWrittenJar.jar(temporary);
        start();

        openJar(jar, "shop.Words", "'my words'");
        user.seesOnCard("split", "Split", "×2", "word, size");
        user.sees(".wire-label", "partial-key: word");
        user.select("split");
        user.sees(".form", "shop.Words$Split", "2 executors, 4 tasks", "odd (direct): line");

        user.press("Save as Project…");
        user.sees(".dialog-pane", "its Split got its values for gap");
        user.chooses.add(folder.resolve("words"));
        answer("Name a New Folder…");
        user.sees(".component", "keep", "Java stateful bolt");
        assertThat(folder.resolve("words/lib/my-words.jar")).hasSameBinaryContentAs(jar);
    }

    @Test
    void aDrawingIsComparedWithWhatRuns() throws Exception {
        Files.writeString(folder.resolve("in.csv"), "n\n1\n");
        Path file = Files.writeString(folder.resolve("numbers.topology.yaml"), """
                isobar: 1
                components:
                  in: {type: file-source, properties: {path: in.csv, fields: [{name: n, type: long}]}}
                  big: {type: filter, inputs: [{from: in}], properties: {condition: 'n > 9'}}
                  even: {type: filter, inputs: [{from: big}], properties: {condition: 'n % 2 == 0'}}
                  old: {type: log-sink, inputs: [{from: even}]}
                """);
        workflows.runner().run(TopologyFile.read(file).topology(), Bindings.defaults(folder), progress -> {});
        Files.writeString(
                file,
                Files.readString(file)
                        .replace("n % 2", "n % 3")
                        .replace("old:", "new:")
                        .replace("{from: in}", "{from: in, grouping: global}"));
        user = new User(workflows, folder, Optional.of(folder));
        user.seesCards("in", "big", "even", "new");

        user.menu("Cluster", "Compare with What Is Deployed");

        user.sees(".page-head", "2 added, 2 removed, 2 changed, against numbers-");
        user.seesOnCard("even", "Changed · Filter", "Keep when: n % 2 == 0 → n % 3 == 0; runs in the bolt: big → even");
        user.seesOnCard("new", "Added · Log sink");
        user.seesOnCard("old", "Removed · Log sink");
        user.sees(".difference", "Changed: in → big", "grouping: shuffle → global");
    }

    @Test
    void whatStormUiKnowsOfATopologyIsDrawnAndSaysWhatIsMissing() throws Exception {
        watchOnProd("trends");
        user.sees(".component", "sql sink");

        user.menu("Cluster", "Open What Is Running as a Drawing");

        user.sees(".banner", "Its classes, fields, config and jar are not known");
        user.press("Save as Project…");
        user.sees(".dialog-pane", "Each card needs its class");
        user.chooses.add(folder.resolve("trends"));
        answer("Name a New Folder…");
        user.sees(".component", "sql sink", "Java bolt");
    }

    @Test
    void anExportSaysHowToRunIt() throws Exception {
        startSample();
        user.chooses.add(temporary.resolve("exported"));

        user.command("export as a maven");

        user.press("Export…");
        user.sees(".dialog-pane", "Exported exported");
        assertThat(User.ask(() -> ((TextArea) user.shown(".dialog-pane .text-area")
                                .findFirst()
                                .orElseThrow())
                        .getText()))
                .contains("storm jar target/delays.jar");
        assertThat(temporary.resolve("exported/pom.xml")).exists();
    }

    @Test
    @Tag("long")
    void tridentAndTheStreamApiRunInTheSandboxAndAreWatched() throws Exception {
        Path jar = HandWrittenJar.jar(temporary);
        start();

        openJar(jar, "shop.Batches", "");
        user.seesOnCard("spout-lines", "Trident spout", "FixedBatchSpout");
        runInTheSandbox();
        seesTuplesMoveIn("batches");
        assertThat(User.ask(() -> user.texts(".wire-label"))).noneMatch(label -> label.contains("$coord"));
        user.menu("Cluster", "Open What Is Running as a Drawing");
        user.sees(".page-head", "batches, from batches-");
        user.seesOnCard("spout-lines", "FixedBatchSpout");

        openJar(jar, "shop.Flow", "");
        user.sees(".component", "Stream API bolt", "FlatMap");
        runInTheSandbox();
        seesTuplesMoveIn("flow");
    }
}
