package dev.isobar.workflows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.compiler.preview.Preview;
import dev.isobar.compiler.preview.PreviewTuple;
import dev.isobar.compiler.preview.SavedTest;
import dev.isobar.compiler.preview.SavedTestFile;
import dev.isobar.model.Topology;
import dev.isobar.model.catalog.shape.ComputeType;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.edit.Edits;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.workflows.build.DrawingBuilder;
import dev.isobar.workflows.build.Previews;
import dev.isobar.workflows.build.TestResult;
import dev.isobar.workflows.home.ProjectSecrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PreviewsTest {
    private final Previews previews = new Previews(new DrawingBuilder(), ProjectSecrets.ofThisUser());

    @TempDir
    Path project;

    private Path file;

    private Topology drawing(String components) throws IOException {
        Files.writeString(project.resolve("in.csv"), "n\n1\nx\n0\n4\n");
        file = Files.writeString(project.resolve("a.topology.yaml"), """
                isobar: 1
                components:
                  in: {type: file-source, executors: 2, properties: {path: in.csv, fields: [{name: n, type: long}]}}
                """ + components.indent(2));
        return TopologyFile.read(file).topology();
    }

    private Preview preview(Topology topology) throws Exception {
        return previews.run(topology, Bindings.defaults(project), Map.of());
    }

    private static List<String> column(Preview preview, String component, String stream, String field) {
        return preview.on(component, stream).orElseThrow().stream()
                .map(tuple -> tuple.text(field))
                .toList();
    }

    @Test
    void whatIsSoundRunsWhileTheRestIsBrokenAndNoSinkWrites() throws Exception {
        Preview preview = preview(drawing("""
                share: {type: compute, inputs: [{from: in}], properties: {fields: [{name: part, type: long, expression: 12 / n}]}}
                out: {type: file-sink, inputs: [{from: share}], properties: {path: out.jsonl}}
                broken: {type: filter, inputs: [{from: in}], properties: {condition: nope}}
                after: {type: filter, inputs: [{from: broken}], properties: {condition: 'true'}}
                """));

        assertThat(preview.ran()).containsExactlyInAnyOrder("in", "share");
        assertThat(column(preview, "share", "default", "part")).containsExactly("12", "3");
        assertThat(column(preview, "in", "errors", "line")).containsExactly("3");
        assertThat(column(preview, "share", "errors", "line")).containsExactly("4");
        assertThat(project.resolve("out.jsonl")).doesNotExist();
    }

    @Test
    void aDrawingWhoseJarHasNoFileReaderIsPreviewed() throws Exception {
        Path generated = Files.writeString(project.resolve("b.topology.yaml"), """
                isobar: 1
                components:
                  made: {type: generator, properties: {records: 3, fields: [{name: n, values: 7..7}]}}
                """);

        assertThat(column(preview(TopologyFile.read(generated).topology()), "made", "default", "n"))
                .containsExactly("7", "7", "7");
    }

    @Test
    void aLoopThatNeverEndsIsStopped() throws IOException {
        Topology loop =
                drawing("again: {type: filter, inputs: [{from: in}, {from: again}], properties: {condition: 'true'}}");
        assertThatThrownBy(() -> preview(loop)).hasMessageContaining("again", "never ends");
    }

    @Test
    void aSavedTestLeavesOutTheClockAndFailsOnceTheLogicChanges() throws Exception {
        Topology topology = drawing("""
                more:
                  type: compute
                  inputs: [{from: in}]
                  properties: {fields: [{name: twice, type: long, expression: 2 * n}, {name: day, type: timestamp, expression: 'Instant.now().truncatedTo(ChronoUnit.DAYS)'}]}
                out: {type: log-sink, inputs: [{from: more}]}
                """);
        CheckedTopology checked = Checker.check(topology, Bindings.defaults(project));
        Path test = previews.saveTest(file, "doubles", checked, preview(topology));
        assertThat(test)
                .isEqualTo(project.resolve("tests/a/doubles.json"))
                .content()
                .contains("{\"n\": 4, \"twice\": 8}");
        assertThatThrownBy(() -> previews.saveTest(file, "doubles", checked, new Preview(Set.of(), Set.of(), Map.of())))
                .hasMessageContaining("already");

        Topology changed = Edits.setProperty(
                        "more",
                        ComputeType.FORMULAS,
                        new Value.Formulas(
                                List.of(new Value.Formula(Field.of("twice", Type.LONG), "8 / n * n / 4 * n"))))
                .apply(topology);
        Files.delete(project.resolve("in.csv"));
        assertThat(previews.runTest(test, changed, checked.bindings()).reasons())
                .zipSatisfy(
                        List.of(
                                "Missing from the input of out: {\"n\": 0, \"twice\": 0}",
                                "Not expected in the stream errors of more"),
                        (reason, start) -> assertThat(reason).startsWith(start));
    }

    @Test
    void theUsersOwnJavaRuns() throws Exception {
        Files.writeString(
                Files.createDirectories(project.resolve("src/main/java/x")).resolve("Sum.java"), """
                package x;
                import org.apache.storm.task.*;
                import org.apache.storm.tuple.*;
                public class Sum extends org.apache.storm.topology.base.BaseWindowedBolt {
                    private OutputCollector out;
                    public void prepare(java.util.Map<String, Object> config, TopologyContext context, OutputCollector out) { this.out = out; }
                    public void execute(org.apache.storm.windowing.TupleWindow window) {
                        out.emit(new Values(window.get().stream().mapToLong(tuple -> tuple.getLongByField("n")).sum()));
                    }
                    public void declareOutputFields(org.apache.storm.topology.OutputFieldsDeclarer streams) { streams.declare(new Fields("sum")); }
                }
                """);
        Preview preview = preview(
                drawing(
                        "sum: {type: java-windowed-bolt, inputs: [{from: in}], properties: {class: x.Sum, length: 5s, streams: [{fields: 'sum: long'}]}}"));
        assertThat(column(preview, "sum", "default", "sum")).containsExactly("5");
    }

    @Test
    void hostedClassesRunWithTheirStateAndTimersButNoSinkOpens() throws Exception {
        Map<String, String> members = Map.of(
                "Ticks",
                """
                long n;
                protected void connect(Task task, Start start) {}
                protected void read() { if (n < 5) emit(n, n % 2, Instant.EPOCH.plusSeconds(n++)); else end(); }""",
                "Picky",
                "protected void process(Input in) { emit(in.k(), in.at().plusSeconds(1 / (in.at().getEpochSecond() - 2))); }",
                "Total",
                """
                protected void process(Input in) {
                    Long seen = state().get("seen", Long.class);
                    state().put("seen", seen == null ? 1 : seen + 1);
                    state().setTimer(Instant.EPOCH.plusSeconds(60));
                }
                protected void onTimer(Key key, Instant time) { emit(key.k() + ":" + state().get("seen", Long.class)); }""",
                "Out",
                """
                protected void connect(Task task) { throw new AssertionError(); }
                protected void write(Input input) {}""");
        for (Map.Entry<String, String> own : members.entrySet()) {
            Files.writeString(
                    Files.createDirectories(project.resolve("src/main/java/x")).resolve(own.getKey() + ".java"),
                    "package x; import dev.isobar.api.Task; import java.time.Instant; public class %1$s extends %1$sBase { %2$s }"
                            .formatted(own.getKey(), own.getValue()));
        }
        Preview preview = preview(drawing("""
                ticks: {type: java-source, properties: {class: x.Ticks, streams: [{fields: 'k: long, at: timestamp'}]}}
                picky: {type: java-step, inputs: [{from: ticks}], properties: {class: x.Picky, streams: [{fields: 'k: long, at: timestamp'}]}}
                total: {type: java-keyed-step, inputs: [{from: picky}], properties: {class: x.Total, key: [k], time: at, streams: [{fields: 'text: string'}]}}
                out: {type: java-sink, inputs: [{from: total}], properties: {class: x.Out}}
                """));

        assertThat(column(preview, "picky", "errors", "line")).containsExactly("2");
        assertThat(column(preview, "total", "default", "text")).containsExactlyInAnyOrder("0:2", "1:2");
    }

    @Test
    void aScriptRunsOnTypedInTuples() throws Exception {
        Interpreters.need("python3");
        Path sample = Path.of("../samples/word-count");
        Preview preview = previews.run(
                TopologyFile.read(sample.resolve("word-count.topology.yaml")).topology(),
                Bindings.defaults(sample),
                Map.of("lines", PreviewTuple.parse("{\"line\": \"rain then rain\"}\n\n")));
        assertThat(preview.on("count", "default").orElseThrow())
                .extracting(tuple -> tuple.text("word") + tuple.text("count"))
                .containsExactly("rain1", "then1", "rain2");
    }

    private static final String ORDER = """
            {"price": 12345678901234567.10, "day": "2024-02-29", "raw": "/w==", "items": \
            [{"sku":"é","price":0.00000010,"at":"2024-03-31T01:30:00Z"},{"sku":"b","price":null,"at":"1970-01-01T00:00:00Z"}]}""";

    private Topology orders(String components) throws IOException {
        Files.writeString(project.resolve("orders.jsonl"), ORDER + "\n");
        return drawing("""
                orders:
                  type: file-source
                  properties:
                    path: orders.jsonl
                    fields:
                      - {name: price, type: decimal}
                      - {name: day, type: date}
                      - {name: raw, type: bytes}
                      - {name: items, type: 'list<record<sku: string, price: decimal?, at: timestamp>>'}
                """ + components);
    }

    @Test
    void everyTypeStaysExactThroughEachScriptAndAChildProcessMayPrint() throws Exception {
        Interpreters.need("python3", "node", "mono", "mcs");
        Path scripts = Files.createDirectories(project.resolve("multilang/resources"));
        Files.writeString(scripts.resolve("a.py"), """
                import os
                from a_base import ABase
                class A(ABase):
                    def process(self, input):
                        os.system("echo hello")
                        input.items[0]["price"].as_tuple()
                        self.emit(input.price + 1, input.day, input.raw, input.items)
                A().run()
                """);
        Files.writeString(scripts.resolve("b.js"), """
                const { BBase } = require("./b_base.js");
                class B extends BBase {
                  process(input) {
                    require("child_process").execSync("echo hello", { stdio: ["ignore", "inherit", "inherit"] });
                    this.emit(input.price, input.day, input.raw, input.items);
                  }
                }
                new B().run();
                """);
        Files.writeString(scripts.resolve("C.cs"), """
                using System.Diagnostics;
                public class C : CBase {
                    protected override void Process(Input input) {
                        System.Diagnostics.Process.Start(new ProcessStartInfo("echo", "hello") { UseShellExecute = false }).WaitForExit();
                        Emit(input.price + 1, input.day, input.raw, input.items);
                    }
                    static void Main() => new C().Run();
                }
                """);

        Preview preview = preview(
                orders(
                        """
                a: {type: script-bolt, inputs: [{from: orders}], properties: {script: a.py, streams: [{fields: '%1$s'}]}}
                b: {type: script-bolt, inputs: [{from: a}], properties: {script: b.js, streams: [{fields: '%1$s'}]}}
                c: {type: script-bolt, inputs: [{from: b}], properties: {script: C.cs, streams: [{fields: '%1$s'}]}}
                """.formatted(
                                        "price: decimal, day: date, raw: bytes, items: list<record<sku: string, price: decimal?, at: timestamp>>")));

        assertThat(preview.on("c", "default").orElseThrow())
                .singleElement()
                .hasToString(ORDER.replace("567.10", "569.10"));
    }

    @Test
    void aSavedTestKeepsEveryDigitAndComparesByValue() throws Exception {
        Topology topology = orders("""
                lines: {type: explode, inputs: [{from: orders}], properties: {field: items, as: item, index: n}}
                picked: {type: select, inputs: [{from: lines}], properties: {fields: [{field: n}, {field: price}, {field: item.price, as: each}]}}
                """);
        CheckedTopology checked = Checker.check(topology, Bindings.defaults(project));
        Path test = previews.saveTest(file, "digits", checked, preview(topology));
        String saved = Files.readString(test);
        Files.writeString(
                test,
                saved.replace("\"each\": 0.00000010", "\"each\": 1e-7")
                        .replace("567.10, \"each\": null", "567.11, \"each\": null"));

        assertThat(saved).contains(ORDER, "{\"n\": 0, \"price\": 12345678901234567.10, \"each\": 0.00000010}");
        assertThat(previews.runTest(test, topology, checked.bindings()).reasons())
                .containsExactly(
                        "Changed in the stream default of picked: {\"n\": 1, \"price\": 12345678901234567.11, \"each\": null}, price is 12345678901234567.10");
    }

    @Test
    void halfASurrogatePairStaysAnEscape() throws IOException {
        String line = "{\"text\": \"cut \\ud83d 😀\"}";

        assertThat(PreviewTuple.parse(line)).singleElement().hasToString(line);
    }

    @Test
    void aChangedResultIsShownByItsCellsAndAcceptedAlsoAfterARename() throws Exception {
        String cards = """
        more: {type: compute, inputs: [{from: in}], properties: {fields: [{name: m, type: long, expression: %s}]}}
        some: {type: filter, inputs: [{from: more}], properties: {condition: %s}}
        out: {type: sql-sink, inputs: [{from: some}], properties: {table: t}}
        """;
        Path test = Files.writeString(
                Files.createDirectories(project.resolve("tests/a")).resolve("t.json"), """
        {"isobar": 1, "inputs": {"in": [{"n": 1}, {"n": 2}, {"n": 5}, {"n": -7}]},
         "outputs": [{"component": "out", "tuples": [{"n": 1, "m": 2}, {"n": 2, "m": 4}, {"n": 5, "m": 10}]}]}
        """);
        Bindings bindings = Bindings.defaults(project);
        Topology after = Edits.rename("out", "table")
                .then(Edits.rename("in", "numbers"))
                .apply(drawing(cards.formatted("n * n", "n != 1")));

        TestResult.Compared failed = (TestResult.Compared) previews.runTest(test, after, bindings);
        assertThat(failed.reasons())
                .containsExactly(
                        "Changed in the input of table: {\"n\": 5, \"m\": 10}, m is 25",
                        "Missing from the input of table: {\"n\": 1, \"m\": 2}",
                        "Not expected in the input of table: {\"n\": -7, \"m\": 49}");

        assertThat(previews.accept(failed).passed()).isTrue();
        assertThat(SavedTestFile.read(test))
                .isEqualTo(new SavedTest(
                        Map.of("numbers", failed.saved().inputs().get("in")),
                        List.of(new SavedTest.Output("table", Optional.empty(), PreviewTuple.parse("""
        {"n": 2, "m": 4}
        {"n": 5, "m": 25}
        {"n": -7, "m": 49}""")))));
        assertThatThrownBy(() -> previews.accept(failed)).hasMessageContaining("has changed since it ran");
    }

    @Test
    @Tag("long")
    void aResultThatTheDrawingNoLongerGivesIsNotAccepted() throws Exception {
        Path colours = Files.writeString(project.resolve("colours.csv"), "n,colour\n1,red\n");
        Topology topology = drawing("""
                paint: {type: file-lookup, inputs: [{from: in}], properties: {path: colours.csv, key: [{field: n}], fields: [{name: colour, type: string}]}}
                out: {type: log-sink, inputs: [{from: paint}]}
                """);
        String saved = """
                {"isobar": 1, "inputs": {"in": [{"n": 1}]}, "outputs": [{"component": "out", "tuples": [{"n": 1, "colour": "blue"}]}]}""";
        Path test = Files.writeString(project.resolve("t.json"), saved);
        TestResult.Compared failed = (TestResult.Compared) previews.runTest(test, topology, Bindings.defaults(project));

        Files.writeString(colours, "n,colour\n1,green\n");

        assertThatThrownBy(() -> previews.accept(failed)).hasMessageContaining("another result");
        assertThat(test).hasContent(saved);
    }
}
