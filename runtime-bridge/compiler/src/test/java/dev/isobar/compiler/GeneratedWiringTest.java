package dev.isobar.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.compiler.expression.Expressions;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.compiler.project.ProjectCode;
import dev.isobar.components.probe.protocol.Plan;
import dev.isobar.components.probe.protocol.StreamNames;
import dev.isobar.engine.deployment.Carryover;
import dev.isobar.engine.deployment.Manifest;
import dev.isobar.engine.host.Streams;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.check.Problem;
import dev.isobar.model.declaration.MavenArtifact;
import dev.isobar.model.file.TopologyFile;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.commons.io.input.ClassLoaderObjectInputStream;
import org.apache.storm.Config;
import org.apache.storm.generated.Bolt;
import org.apache.storm.generated.StormTopology;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The hosts, groupings, signals and manifest of generated code. */
class GeneratedWiringTest {
    private static final String DRAWING = """
            isobar: 1
            config: {topology.workers: 1}
            components:
              in:
                type: file-source
                properties:
                  path: in.csv
                  rate: 5
                  fields: [{name: k, type: string}, {name: at, type: timestamp}, {name: x, type: long}]
              named:
                type: redis-lookup
                inputs: [{from: in}]
                properties: {key: 'n:{k}', fields: [{name: name, type: string}]}
              count:
                type: count
                executors: 2
                inputs: [{from: named, grouping: fields, fields: [k]}]
                properties: {key: [k, name]}
              twice:
                type: compute
                inputs: [{from: count}]
                properties: {fields: [{name: d, type: long, expression: count * 2}]}
              totals:
                type: sql-sink
                executors: 2
                inputs: [{from: twice, grouping: fields, fields: [k, name]}]
                properties: {database: 'jdbc:postgresql://db/shop', table: totals, key: [k, name]}
              hourly:
                type: aggregate
                executors: 2
                inputs: [{from: in, grouping: fields, fields: [k]}]
                properties: {key: [k], window: 1h, time: at, lateness: 9s, figures: [{name: s, function: sum, of: x}]}
              big:
                type: filter
                inputs: [{from: hourly}]
                properties: {condition: s > 1}
              rows:
                type: sql-sink
                executors: 2
                inputs: [{from: big}]
                properties: {database: 'jdbc:postgresql://db/shop', table: hours}
              late:
                type: csv-sink
                inputs: [{from: hourly, stream: late}]
                properties: {path: late.csv}
              page:
                type: live-page
                inputs: [{from: count}]
                properties: {key: [k, name]}
              shown:
                type: redis-lookup
                inputs: [{from: in}]
                properties: {key: 'n:{k}', fields: [{name: name, type: string}]}
              log:
                type: log-sink
                inputs: [{from: shown}]
            """;

    private static final Expressions EXPRESSIONS = new Expressions();

    @TempDir
    Path folder;

    private record Wired(StormTopology topology, Map<String, String> hosts, Manifest manifest) {
        /** For each bolt that takes the stream, the components that it takes it from. */
        Map<String, String> senders(String stream) {
            Map<String, String> senders = new HashMap<>();
            topology.get_bolts()
                    .forEach((id, bolt) -> senders.put(
                            id,
                            bolt.get_common().get_inputs().keySet().stream()
                                    .filter(input -> input.get_streamId().equals(stream))
                                    .map(input -> input.get_componentId())
                                    .sorted()
                                    .collect(Collectors.joining(" "))));
            senders.values().removeIf(String::isEmpty);
            return senders;
        }

        List<String> withCustomGrouping() {
            return topology.get_bolts().entrySet().stream()
                    .filter(bolt -> bolt.getValue().get_common().get_inputs().values().stream()
                            .anyMatch(grouping -> grouping.is_set_custom_serialized()))
                    .map(Map.Entry::getKey)
                    .toList();
        }
    }

    private CheckedTopology check(String drawing) throws Exception {
        CheckedTopology checked = Checker.check(
                TopologyFile.parse(folder.resolve("t.topology.yaml"), drawing).topology(), Bindings.defaults(folder));
        assertThat(checked.problems()).noneMatch(Problem::isError);
        return checked;
    }

    private Wired wire(String drawing) throws Exception {
        return Generated.use(check(drawing), EXPRESSIONS, (topology, classes) -> {
            Map<String, String> hosts = new HashMap<>();
            for (Map.Entry<String, Bolt> bolt : topology.get_bolts().entrySet()) {
                byte[] bytes = bolt.getValue().get_bolt_object().get_serialized_java();
                Object host = new ClassLoaderObjectInputStream(classes, new ByteArrayInputStream(bytes)).readObject();
                hosts.put(bolt.getKey(), host.getClass().getSimpleName());
            }
            Config config = (Config) classes.loadClass("topologies.TTopology")
                    .getMethod("config")
                    .invoke(null);
            return new Wired(
                    topology,
                    hosts,
                    Manifest.parse(String.valueOf(config.get(Manifest.KEY))).orElseThrow());
        });
    }

    private static Map<String, String> keys(Plan plan) {
        return plan.regrouped().stream()
                .collect(Collectors.toMap(Plan.Regrouped::to, wire -> Objects.toString(wire.key(), "record")));
    }

    @Test
    void eachCardGetsItsHostItsSignalsAndItsPlaceInTheManifest() throws Exception {
        Wired wired = wire(DRAWING);

        assertThat(wired.hosts())
                .containsAllEntriesOf(Map.of(
                        "named", "RecordingBolt",
                        "shown", "RecordingBolt",
                        "count", "KeyedBolt",
                        "hourly", "WindowBolt",
                        "totals", "SinkBolt"));
        assertThat(wired.senders(Streams.MARKS))
                .isEqualTo(Map.of(
                        "named", "$isobar-redrive in",
                        "shown", "$isobar-redrive in",
                        "count", "$isobar-redrive in",
                        "hourly", "$isobar-redrive in",
                        "totals", "$isobar-redrive count in",
                        "page", "$isobar-redrive count in",
                        "rows", "$isobar-redrive hourly",
                        "late", "$isobar-redrive in"));
        assertThat(wired.senders(StreamNames.LETTERS))
                .containsEntry("totals", "count in named twice")
                .containsEntry("rows", "big hourly in")
                .doesNotContainKeys("twice", "log");
        assertThat(wired.senders(Streams.WATERMARKS)).isEqualTo(Map.of("hourly", "hourly"));
        assertThat(wired.withCustomGrouping())
                .containsExactlyInAnyOrder("named", "shown", "count", "twice", "totals", "hourly", "rows");
        assertThat(wired.manifest().store()).isEmpty();
        assertThat(wired.manifest().cards())
                .extracting(Manifest.Card::name)
                .containsExactlyInAnyOrder("in", "named", "shown", "count", "totals", "hourly", "rows", "late");
        assertThat(wired.manifest().card("in").orElseThrow().signature())
                .isEqualTo(Map.of("type", "file-source", "file", "in.csv"));
        assertThat(wired.manifest().card("hourly"))
                .contains(new Manifest.Card(
                        "hourly",
                        "hourly",
                        Manifest.Role.STATEFUL,
                        Map.of(
                                "type", "aggregate",
                                "key", "k (string)",
                                "window", "1h",
                                "event time", "at",
                                "list of figures", "sum of x (long)"),
                        List.of("in")));
    }

    @Test
    void thePlanSaysWhatEachReplacedGroupingGoesBy() throws Exception {
        Plan plan = Plan.parse(Planner.plan(check(DRAWING)).json()).orElseThrow();

        assertThat(keys(plan))
                .isEqualTo(Map.of(
                        "named", "record",
                        "shown", "record",
                        "count", "[k, name]",
                        "twice", "record",
                        "totals", "[k, name]",
                        "hourly", "[k]",
                        "rows", "record"));
        assertThat(plan.regrouped())
                .contains(
                        new Plan.Regrouped("named", "default", "count", "fields", List.of("k"), List.of("k", "name")));
        assertThat(Plan.parse("{\"cards\": [], \"fused\": []}").orElseThrow().regrouped())
                .isEmpty();
    }

    @Test
    void aLookupThatDecidesNoKeyKeepsItsFieldsGrouping() throws Exception {
        String drawing = DRAWING.replace(
                "shown:\n    type: redis-lookup\n    inputs: [{from: in}]",
                "shown:\n    type: redis-lookup\n    inputs: [{from: in, grouping: fields, fields: [k]}]");

        assertThat(keys(Planner.plan(check(drawing)))).containsKey("named").doesNotContainKey("shown");
    }

    @Test
    void withNoAckersOnlySourcesAndStateAreCheckpointedAndOrderIsStillKept() throws Exception {
        String drawing = DRAWING.replace("topology.workers: 1", "topology.acker.executors: 0");

        assertThat(wire(drawing).manifest().cards())
                .extracting(Manifest.Card::name)
                .containsExactlyInAnyOrder("in", "count", "hourly");
        assertThat(keys(Planner.plan(check(drawing)))).containsOnlyKeys("count", "twice", "totals", "hourly");
    }

    @Test
    void stateFollowsARenameAndHarmlessEditsButNotAWindowOrAKey() throws Exception {
        Manifest before = wire(DRAWING).manifest();
        String harmless = DRAWING.replace("  count:\n", "  tally:\n    lasting-id: count\n")
                .replace("from: count", "from: tally")
                .replace("executors: 2", "executors: 3")
                .replace("rate: 5", "rate: 50")
                .replace("window: 1h", "window: 60m, slide: 3600s")
                .replace("lateness: 9s", "lateness: 1m")
                .replace("name: s,", "name: sum,")
                .replace("s > 1", "sum > 2");
        String breaking = DRAWING.replace("window: 1h", "window: 2h").replace("name, type: string", "name, type: long");

        Carryover carried = Carryover.between(before, wire(harmless).manifest());

        assertThat(carried.conflicts()).isEmpty();
        assertThat(carried.predecessors()).containsEntry("tally", "count").hasSize(8);
        assertThat(Carryover.between(before, wire(breaking).manifest()).conflicts())
                .containsExactlyInAnyOrder(
                        new Carryover.Conflict("hourly", "its window was 1h and is now 2h"),
                        new Carryover.Conflict(
                                "count", "its key was k (string), name (string) and is now k (string), name (long)"));
    }

    @Test
    void aClusterGetsTheNamedOrBorrowedStoreWithItsLibraries() throws Exception {
        TopologyCompiler compiler =
                new TopologyCompiler(EXPRESSIONS, ProjectCode.ofThisUser(TopologyCompilerTest.STORM));
        String inFolder = DRAWING.replace("topology.workers: 1", "isobar.state.url: 'file:/mnt/state'");
        String inH2 = DRAWING.replace("topology.workers: 1", "isobar.state.url: 'jdbc:h2:tcp://db/state'");

        assertThat(compiler.generate(check(DRAWING), WorkerLocation.ELSEWHERE).text())
                .contains(
                        "new SqlStore(new Database(\"jdbc:postgresql://db/shop\", \"\", \"\"))",
                        "new Manifest(\"jdbc:postgresql://db/shop\",");
        assertThat(compiler.generate(check(inFolder), WorkerLocation.ELSEWHERE).text())
                .contains("DiskStore.in(\"/mnt/state\")", "new Manifest(\"file:/mnt/state\",");
        assertThat(compiler.generate(check(inH2), WorkerLocation.ELSEWHERE).libraries())
                .contains(MavenArtifact.of("com.h2database:h2"));
        assertThat(compiler.generate(check(inH2), WorkerLocation.HERE).text())
                .contains("DiskStore.configured()")
                .doesNotContain("jdbc:h2:");
    }

    @Test
    void aFieldsGroupingByADecimalGoesByKeyGroupOnEveryWireIntoItsCard() throws Exception {
        String drawing = """
                isobar: 1
                components:
                  a: {type: java-spout, properties: {class: x.A, streams: [{fields: 'k: list<decimal>, n: long'}]}}
                  b: {type: java-spout, properties: {class: x.B, streams: [{fields: 'k, n'}]}}
                  byDecimal:
                    type: java-bolt
                    executors: 2
                    inputs: [{from: a, grouping: fields, fields: [k]}, {from: b, grouping: fields, fields: [k]}]
                    properties: {class: x.C}
                  byLong: {type: java-bolt, executors: 2, inputs: [{from: a, grouping: fields, fields: [n]}], properties: {class: x.C}}
                """;

        assertThat(Planner.plan(check(drawing)).regrouped())
                .map(wire -> wire.from() + " " + wire.to() + " " + wire.key())
                .containsExactlyInAnyOrder("a byDecimal [k]", "b byDecimal [k]");
    }
}
