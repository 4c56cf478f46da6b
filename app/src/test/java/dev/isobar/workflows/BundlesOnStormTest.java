package dev.isobar.workflows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.LiveWire;
import dev.isobar.cluster.live.RateTracker;
import dev.isobar.cluster.live.TopologyWatch;
import dev.isobar.cluster.probe.TappedTuple;
import dev.isobar.cluster.probe.WireTap;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.cluster.reading.StreamId;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.WorkerReading;
import dev.isobar.sandbox.testing.Await;
import dev.isobar.workflows.sandbox.SandboxRun;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A source that is fast enough for bundles, on two workers. */
class BundlesOnStormTest {
    private static final long RECORDS = 60_000;
    private static final String DRAWING = """
            isobar: 1
            config: {topology.workers: %d, isobar.bundles: %s}
            components:
              in: {type: generator, properties: {records: %d, rate: "", fields: [{name: n, kind: sequence}]}}
              even: {type: filter, inputs: [{from: in}], properties: {condition: 'n %% 2 == 0'}}
              key:
                type: compute
                inputs: [{from: even}]
                properties: {fields: [{name: key, type: long, expression: 'n %% 7 * (n %% 1000) / (n %% 1000)'}]}
              count: {type: count, executors: 2, inputs: [{from: key, grouping: fields, fields: [key]}], properties: {key: [key]}}
              out: {type: file-sink, inputs: [{from: count}], properties: {path: out.jsonl}}
            """;
    private static final long EVEN = RECORDS / 2;
    private static final long REJECTED = RECORDS / 1000;
    private static final long COUNTED = EVEN - REJECTED;

    @AutoClose
    private final Workflows workflows = Workflows.ofThisUser();

    private SandboxRun start(Path project, String name, int workers, boolean bundles) throws Exception {
        Path file = Files.writeString(
                project.resolve(name + ".topology.yaml"), DRAWING.formatted(workers, bundles, RECORDS));
        return Runs.start(workflows.runner(), file, project, Map.of());
    }

    @Test
    void theProbeCountsRecordsStormsCountsAreMarkedAndTheResultsAreThoseWithNoBundles(
            @TempDir Path with, @TempDir Path without) throws Exception {
        SandboxRun bundled = start(with, "bundled", 2, true);
        assertTheProbeCountsRecords(bundled);
        assertTheTapGivesSingleRecords(bundled);
        LiveTopology storms = stormsNumbers(bundled);
        workflows.runner().stop(bundled);
        SandboxRun single = start(without, "single", 1, false);
        LiveTopology unbundled = stormsNumbers(single);
        workflows.runner().stop(single);

        assertThat(storms.components()).hasSize(5).allMatch(LiveComponent::bundled);
        assertThat(storms.wires())
                .filteredOn(LiveWire::bundled)
                .extracting(wire -> wire.wire().to())
                .containsExactlyInAnyOrder("even", "count", "out");
        assertThat(card(storms, "in").outputs()).containsOnlyKeys("default");
        assertThat(card(storms, "in").counts().acked().orElseThrow()).isBetween(1L, RECORDS - 1);
        assertThat(card(storms, "key").rejected()).hasValue(REJECTED);
        assertThat(unbundled.bundled()).isFalse();
        assertThat(card(unbundled, "in").counts().acked()).hasValue(RECORDS);
        assertThat(results(with)).isEqualTo(expectedResults()).isEqualTo(results(without));
    }

    private static void assertTheProbeCountsRecords(SandboxRun run) throws Exception {
        TopologyWatch watch = new TopologyWatch(run.cluster(), run.topology().id());
        Runs.await(run, run::isDone);
        LiveTopology live = Await.until(
                "the probe's last numbers",
                watch::refresh,
                now -> now.vitals().isPresent()
                        && now.reading().ended()
                        && Runs.acked(now.reading(), "out") >= COUNTED
                        && Runs.acked(now.reading(), "count") >= COUNTED
                        && Runs.acked(now.reading(), "even") >= RECORDS);

        assertThat(live.reading().workers()).hasSize(2);
        assertThat(live.reading().components())
                .extracting(
                        ComponentReading::id,
                        card -> card.counts().executed().orElse(0),
                        card -> card.counts().emitted().orElseThrow(),
                        card -> card.counts().acked().orElseThrow(),
                        card -> card.counts().failed().orElseThrow(),
                        card -> card.rejected().orElseThrow())
                .containsExactlyInAnyOrder(
                        tuple("in", 0L, RECORDS, RECORDS, 0L, 0L),
                        tuple("even", RECORDS, EVEN, RECORDS, 0L, 0L),
                        tuple("key", EVEN, EVEN, EVEN, 0L, REJECTED),
                        tuple("count", COUNTED, COUNTED, COUNTED, 0L, 0L),
                        tuple("out", COUNTED, 0L, COUNTED, 0L, 0L));
        assertThat(live.wires())
                .extracting(wire -> wire.wire().to(), wire -> wire.count().orElseThrow())
                .containsExactlyInAnyOrder(
                        tuple("even", RECORDS), tuple("key", EVEN), tuple("count", COUNTED), tuple("out", COUNTED));
        assertThat(live.components())
                .noneMatch(card -> card.bundled() || card.rates().bundled());
        assertThat(live.wires()).noneMatch(LiveWire::bundled);
        assertThat(live.reading().components())
                .filteredOn(card -> !card.errors().isEmpty())
                .extracting(ComponentReading::id)
                .containsExactly("key");
        assertThat(card(live, "key").errors())
                .extracting(ReportedError::headline)
                .allMatch(error -> error.contains("/ by zero"));
        long letters = 0;
        for (Path file : run.deadLetterFiles()) {
            letters += Files.readAllLines(file).size();
        }
        assertThat(letters).isEqualTo(REJECTED);
    }

    private static void assertTheTapGivesSingleRecords(SandboxRun run) throws Exception {
        TopologyReading reading = run.cluster().read(run.topology().id());
        WireTap tap = new WireTap(
                run.cluster(), run.topology().id(), new StreamId("key", "default"), "count", InstantSource.system());
        List<TappedTuple> tuples = Await.until(
                "tuples",
                () -> tap.read(
                        reading.workers().stream().map(WorkerReading::worker).toList()),
                found -> !found.isEmpty());

        assertThat(tuples).allSatisfy(record -> {
            assertThat(record.fields()).containsExactly("n", "key");
            assertThat(record.values())
                    .extracting(value -> Long.parseLong(value.text()))
                    .satisfies(values -> assertThat(values.get(1)).isEqualTo(values.get(0) % 7));
        });
    }

    /** Once every worker has reported after the end. */
    private static LiveTopology stormsNumbers(SandboxRun run) throws Exception {
        TopologyReading done = Runs.await(run, run::isDone);
        return new RateTracker()
                .update(Runs.await(run, now -> now.workers().stream().noneMatch(done.workers()::contains)));
    }

    private static ComponentReading card(LiveTopology live, String id) {
        return live.component(id).orElseThrow().reading();
    }

    private static List<String> results(Path project) {
        return Runs.rows(project.resolve("out.jsonl"), "key", "count").stream()
                .map(List::toString)
                .sorted()
                .toList();
    }

    private static List<String> expectedResults() {
        Map<Long, Long> counts = new HashMap<>();
        List<String> rows = new ArrayList<>();
        for (long n = 0; n < RECORDS; n += 2) {
            if (n % 1000 != 0) {
                rows.add(List.of(n % 7, counts.merge(n % 7, 1L, Long::sum)).toString());
            }
        }
        return rows.stream().sorted().toList();
    }
}
