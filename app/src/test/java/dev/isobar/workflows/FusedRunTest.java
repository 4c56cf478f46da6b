package dev.isobar.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.failure.PollingDeadline;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.TopologyWatch;
import dev.isobar.cluster.logs.Level;
import dev.isobar.cluster.logs.LogEntry;
import dev.isobar.cluster.logs.LogFilter;
import dev.isobar.cluster.probe.TappedTuple;
import dev.isobar.cluster.probe.WireTap;
import dev.isobar.cluster.reading.Counts;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.cluster.reading.StreamId;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.submit.Rebalance;
import dev.isobar.workflows.sandbox.SandboxRun;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A chain on real Storm, where each step must still be found by its own id. */
class FusedRunTest {
    private static final String CHAIN = """
            isobar: 1
            components:
              in: {type: generator, properties: {records: 300, rate: "%s", fields: [{name: n, kind: sequence}]}}
              even: {type: filter, inputs: [{from: in}], properties: {condition: 'n %% 2 == 0'}}
              key:
                type: compute
                inputs: [{from: even}]
                properties: {fields: [{name: key, type: long, expression: 'n %% 3 * (n - 8) / (n - 8)'}]}
              name:
                type: file-lookup
                inputs: [{from: key}]
                properties: {path: names.csv, key: [{field: key}], fields: [{name: name, type: string}]}
              count: {type: count, inputs: [{from: name, grouping: fields, fields: [name]}], properties: {key: [name]}}
              out: {type: file-sink, inputs: [{from: count}], properties: {path: out.jsonl}}
            """;
    private static final String NAMES = "key,name\n0,zero\n1,one\n2,two\n";

    @AutoClose
    private final Workflows workflows = Workflows.ofThisUser();

    @TempDir
    Path project;

    private SandboxRun start(String names, String rate) throws Exception {
        Files.writeString(project.resolve("names.csv"), names);
        return Runs.start(
                workflows.runner(),
                Files.writeString(project.resolve("chain.topology.yaml"), CHAIN.formatted(rate)),
                project,
                Map.of());
    }

    private void assertExactCounts() {
        assertThat(Runs.rows(project.resolve("out.jsonl"), "name", "count"))
                .contains(List.of("zero", 50L), List.of("one", 50L), List.of("two", 49L))
                .noneMatch(row -> (Long) row.get(1) > 50);
    }

    private static List<String> errors(TopologyReading reading, String id) {
        return reading.component(id).orElseThrow().errors().stream()
                .map(ReportedError::headline)
                .toList();
    }

    private static List<String> loggedErrors(SandboxRun run, String id) throws Exception {
        return run
                .cluster()
                .logs()
                .search(run.topology().id(), new LogFilter(Optional.of(id), Optional.of(Level.ERROR), "", false), 100)
                .entries()
                .stream()
                .map(LogEntry::text)
                .toList();
    }

    @Test
    void eachStepKeepsItsErrorsAndLogsAndABadLookupFileHoldsTheChainUntilItIsMended() throws Exception {
        SandboxRun run = start(NAMES + "three,3\n", "");
        Runs.await(run, now -> !errors(now, "name").isEmpty());
        Files.writeString(project.resolve("names.csv"), NAMES);
        TopologyReading done = Runs.await(
                run,
                now -> run.isDone(now)
                        && Runs.acked(now, "out") >= 149
                        && !errors(now, "key").isEmpty());

        assertExactCounts();
        assertThat(done.summary().executors())
                .as("in, the chain, count, out, the spout for re-drives and an acker")
                .isEqualTo(6);
        assertThat(errors(done, "even")).isEmpty();
        assertThat(errors(done, "key")).singleElement().asString().contains("in:9", "/ by zero");
        assertThat(errors(done, "name")).allMatch(error -> error.contains("names.csv:5"));
        assertThat(done.component("key").orElseThrow().rejected()).hasValue(1);
        assertThat(done.component("in").orElseThrow().counts().failed()).hasValue(0);
        assertThat(loggedErrors(run, "key")).singleElement().asString().contains("/ by zero");
        assertThat(loggedErrors(run, "even")).isEmpty();
        assertOwnCountsAndTaps(run);
    }

    private static void assertOwnCountsAndTaps(SandboxRun run) throws Exception {
        TopologyWatch watch = new TopologyWatch(run.cluster(), run.topology().id());
        LiveTopology live = watch.refresh();
        for (PollingDeadline deadline = new PollingDeadline(Duration.ofMinutes(2));
                !(live.vitals().isPresent() && run.isDone(live.reading())) && deadline.pause(); ) {
            live = watch.refresh();
        }
        TopologyReading reading = live.reading();
        List<Counts> steps = Stream.of("even", "key", "name")
                .map(id -> reading.component(id).orElseThrow().counts())
                .toList();

        assertThat(steps).extracting(step -> step.executed().orElseThrow()).containsExactly(300L, 150L, 149L);
        assertThat(steps).extracting(step -> step.emitted().orElseThrow()).containsExactly(150L, 150L, 149L);
        assertThat(steps).allMatch(step -> step.executeLatencyMs().isPresent());
        assertThat(reading.component("key").orElseThrow().rejected()).hasValue(1);
        assertThat(live.wires())
                .extracting(wire -> wire.count().orElseThrow())
                .containsExactlyInAnyOrder(300L, 150L, 149L, 149L, 149L);
        assertThat(tapped(run, reading, "key", "name")).containsExactly("n", "key");
        assertThat(tapped(run, reading, "name", "count")).containsExactly("n", "key", "name");
    }

    /** The fields of the first tuple that the tap gives. */
    private static List<String> tapped(SandboxRun run, TopologyReading reading, String from, String to)
            throws Exception {
        WireTap tap = new WireTap(
                run.cluster(), run.topology().id(), new StreamId(from, "default"), to, InstantSource.system());
        List<TappedTuple> tuples = List.of();
        for (PollingDeadline deadline = new PollingDeadline(Duration.ofMinutes(2));
                tuples.isEmpty() && deadline.pause(); ) {
            tuples = tap.read(List.of(reading.workers().get(0).worker()));
        }
        return tuples.get(0).fields();
    }

    @Test
    @Tag("long")
    void rebalancingAStepRebalancesItsChainAndLeavesTheStateExact() throws Exception {
        SandboxRun run = start(NAMES, "15");
        Runs.await(run, now -> Runs.acked(now, "in") > 20);

        Rebalance.Result result = run.cluster()
                .deployer()
                .rebalance(run.topology(), new Rebalance(OptionalInt.of(2), Map.of("key", 3), Duration.ZERO));
        Runs.await(run, run::isDone);

        assertThat(result.asRequested()).isTrue();
        assertThat(result.executors())
                .containsEntry("even", 3)
                .containsEntry("key", 3)
                .containsEntry("name", 3);
        assertExactCounts();
    }
}
