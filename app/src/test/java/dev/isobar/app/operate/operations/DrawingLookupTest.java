package dev.isobar.app.operate.operations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.app.operate.clusters.NamedCluster;
import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.edit.Edit;
import dev.isobar.model.file.TopologyFile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Needs no window, and contacts no cluster. */
class DrawingLookupTest {
    private static final NamedCluster CLUSTER = NamedCluster.historyOnly(new HistoryKey("prod", "any"));

    private final List<Drawing> open = new ArrayList<>();
    private final DrawingLookup<Drawing> lookup = new DrawingLookup<>(open::stream);

    private static final class Drawing implements OpenDrawing {
        Topology topology;
        String startedRun = "";
        final List<NamedCluster> startedOn = new ArrayList<>();

        Drawing(Topology topology) {
            this.topology = topology;
        }

        @Override
        public Topology topology() {
            return topology;
        }

        @Override
        public Bindings bindings() {
            return Bindings.defaults(Path.of(""));
        }

        @Override
        public boolean started(WatchedTopology run) {
            return run.topology().id().equals(startedRun);
        }

        @Override
        public void follow(WatchedTopology run, Edit edit) {
            topology = edit.apply(topology);
        }

        @Override
        public void showEdited(Edit edit) {
            topology = edit.apply(topology);
        }

        @Override
        public void startOn(NamedCluster cluster) {
            startedOn.add(cluster);
        }

        int executors() {
            return topology.component("out").orElseThrow().executors();
        }
    }

    @Test
    void theDrawingThatStartedARunWinsOverOneOfItsName() throws IOException {
        Drawing namesake = open("words");
        Drawing starter = open("renamed");
        assertThat(lookup.of(run("words"))).containsSame(namesake);
        starter.startedRun = "words-1-1";
        assertThat(lookup.of(run("words"))).containsSame(starter);
        assertThat(lookup.of(run("words-2"))).isEmpty();
    }

    @Test
    void aRedeployResizesTheDrawingAndStartsItWhereTheRunIs() throws IOException {
        Drawing drawing = open("words");
        assertThat(lookup.redeploy(run("words"), Map.of("out", 4))).isTrue();
        assertThat(drawing.executors()).isEqualTo(4);
        assertThat(drawing.startedOn).containsExactly(CLUSTER);
    }

    @Test
    void theDrawingOfATimestampedRunIsResizedButNotStartedBesideIt() throws IOException {
        Drawing drawing = open("words");
        assertThat(lookup.redeploy(run("words-20260131-101500"), Map.of("out", 4)))
                .isTrue();
        assertThat(drawing.executors()).isEqualTo(4);
        assertThat(drawing.startedOn).isEmpty();
    }

    @Test
    void aDrawingThatLacksTheCardIsLeftAlone() throws IOException {
        Drawing drawing = open("words");
        assertThat(lookup.redeploy(run("words"), Map.of("out", 4, "gone", 2))).isFalse();
        assertThat(drawing.executors()).isEqualTo(1);
        assertThat(drawing.startedOn).isEmpty();
    }

    @Test
    void aRebalanceIsWrittenIntoTheDrawing() throws IOException {
        Drawing drawing = open("words");
        lookup.rebalanced(run("words"), Map.of("out", 3));
        assertThat(drawing.executors()).isEqualTo(3);
        assertThat(drawing.startedOn).isEmpty();
    }

    private Drawing open(String name) throws IOException {
        Drawing drawing = new Drawing(TopologyFile.parse(
                        Path.of(name + TopologyFile.SUFFIX), "isobar: 1\ncomponents:\n  out:\n    type: log-sink\n")
                .topology());
        open.add(drawing);
        return drawing;
    }

    private static WatchedTopology run(String name) {
        return new WatchedTopology(
                CLUSTER, new TopologySummary(name + "-1-1", name, TopologyStatus.ACTIVE, Duration.ZERO, 1, 1, 1));
    }
}
