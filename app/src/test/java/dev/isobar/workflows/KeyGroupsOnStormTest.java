package dev.isobar.workflows;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.failure.PollingDeadline;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.TopologyWatch;
import dev.isobar.cluster.reading.WireReading;
import dev.isobar.cluster.vitals.ComponentVitals;
import dev.isobar.components.testing.Await;
import dev.isobar.components.testing.Postgres;
import dev.isobar.workflows.sandbox.SandboxRun;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The groupings that Isobar puts in place of the drawn ones, on real Storm. */
class KeyGroupsOnStormTest {
    /** The count gets 20 records of each of 1,000 keys. The window gets one key without end. */
    private static final String DRAWING = """
            isobar: 1
            components:
              in: {type: generator, properties: {records: 20000, rate: "", fields: [{name: n, kind: sequence}]}}
              key:
                type: compute
                inputs: [{from: in}]
                properties: {fields: [{name: k, type: long, expression: 'n % 1000'}]}
              count: {type: count, executors: 2, inputs: [{from: key, grouping: fields, fields: [k]}], properties: {key: [k], as: seen}}
              twice:
                type: compute
                executors: 2
                inputs: [{from: count}]
                properties: {fields: [{name: doubled, type: long, expression: 'seen * 2'}]}
              totals: {type: sql-sink, inputs: [{from: twice}], properties: {table: totals, key: [k]}}
              hot: {type: generator, properties: {rate: 300, fields: [{name: k, kind: choice, values: a}, {name: at, kind: time}]}}
              window:
                type: aggregate
                executors: 2
                inputs: [{from: hot, grouping: fields, fields: [k]}]
                properties: {key: [k], time: at, figures: [{name: n}]}
            """;

    @AutoClose
    private final Workflows workflows = Workflows.ofThisUser();

    @TempDir
    Path project;

    private static boolean hasHotKey(LiveTopology live) {
        return live.vitals()
                .flatMap(vitals -> vitals.component("window"))
                .map(ComponentVitals::hotKeys)
                .filter(keys -> keys.size() == 1)
                .isPresent();
    }

    @Test
    void aShuffleLeavesNoKeyTooLowAndWatchersSeeTheDrawingAndItsHotKey() throws Exception {
        SandboxRun run = Runs.start(
                workflows.runner(),
                Files.writeString(project.resolve("keys.topology.yaml"), DRAWING),
                project,
                Map.of());
        Runs.await(run, run::isDone);
        TopologyWatch watch = new TopologyWatch(run.cluster(), run.topology().id());
        LiveTopology live = watch.refresh();
        for (PollingDeadline deadline = new PollingDeadline(Duration.ofMinutes(2));
                !hasHotKey(live) && deadline.pause(); ) {
            live = watch.refresh();
        }
        workflows.runner().stop(run);

        assertThat(live).matches(KeyGroupsOnStormTest::hasHotKey);
        assertThat(live.reading().wires().stream()
                        .collect(toMap(WireReading::to, wire -> wire.grouping().label())))
                .isEqualTo(Map.of(
                        "key", "shuffle",
                        "count", "fields: k",
                        "twice", "shuffle",
                        "totals", "shuffle",
                        "window", "fields: k"));
        assertThat(doubledCounts()).hasSize(1_000).containsOnly("40");
    }

    private List<String> doubledCounts() throws Exception {
        List<String> values = new ArrayList<>();
        String url = "jdbc:h2:file:" + project.resolve("results");
        // The worker lets go of the database a moment after it is stopped.
        Await.until(() -> values.addAll(Postgres.query(url, "", "", "SELECT doubled FROM totals")));
        return values;
    }
}
