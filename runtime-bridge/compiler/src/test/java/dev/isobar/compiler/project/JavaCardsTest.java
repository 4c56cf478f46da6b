package dev.isobar.compiler.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.compiler.Build;
import dev.isobar.compiler.TopologyCompiler;
import dev.isobar.compiler.expression.Expressions;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.file.TopologyFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaCardsTest {
    private static final String CONFIGURABLE = TestProject.bolt("A", """
            public enum Mode { FAST, SAFE }
            public static class Pool implements java.io.Serializable {
                final List<Object> seen = new ArrayList<>();
                public static Pool of(String... hosts) { Pool p = new Pool(); p.seen.add(List.of(hosts)); return p; }
                public Pool withRange(short from, double to) { seen.add(from + "-" + to); return this; }
            }
            final List<Object> seen = new ArrayList<>();
            public long limit;
            public A() {}
            public A(String name, long size) throws Exception { seen.add(name); seen.add(size); }
            public void setBatchSize(int size) { seen.add("int " + size); }
            public void setBatchSize(String size) { seen.add("text " + size); }
            public A withMode(Mode mode) { seen.add(mode); return this; }
            public void setPool(Pool pool) { seen.addAll(pool.seen); }
            public void weigh(Map<String, List<Long>> weights, Fields fields) { seen.add(weights.get("a").get(0) + 1 + "" + fields); }
            public Map<String, Object> getComponentConfiguration() { return Map.of("seen", seen + " " + limit); }
            """);

    private TestProject project;

    @BeforeEach
    void create(@TempDir Path root) throws IOException {
        project = new TestProject(root);
    }

    @Test
    void argumentsSettersAndObjectsReachTheClassAsTheTypesThatItTakes() throws Exception {
        project.write("src/main/java/x/A.java", CONFIGURABLE);
        Build build = project.build(project.drawBolt("""
                class: x.A,
                   arguments: [{value: 'a"); System.exit(1); //'}, {value: 5}],
                   setters: [{name: batchSize, value: 7}, {name: batchSize, value: '010'}, {name: mode, value: SAFE},
                     {name: pool, value: '@p'}, {name: limit, value: 9000000000}, {name: weigh, value: '({a: [1]}, [x, y])'}],
                   objects: [{name: p, class: x.A$Pool, factory: of, arguments: '(zk:2181, 2)', setters: '{range: (1, 2)}'}]
                   """.strip()));

        assertThat(Files.readString(build.topology(), StandardCharsets.ISO_8859_1)
                        .replace("\\", ""))
                .contains(
                        "[a\"); System.exit(1); //, 5, int 7, text 010, SAFE, [zk:2181, 2], 1-2.0, 2[x, y]] 9000000000");
        assertThat(build.config()).contains("\"topology.testing.always.try.serialize\":true");
    }

    @Test
    void onlyABuildWhoseSourcesAreAllSlowSaysSoToTheSandbox() throws Exception {
        Path file = project.write("a.topology.yaml", "");
        Map<String, Boolean> saysSo = new HashMap<>();
        for (String rate : List.of("9000", "9001", "''")) {
            Files.writeString(file, """
                    isobar: 1
                    components:
                      a: {type: generator, properties: {rate: 1000, fields: [{name: n, kind: sequence}]}}
                      b: {type: generator, properties: {rate: %s, fields: [{name: n, kind: sequence}]}}
                      out: {type: file-sink, inputs: [{from: a}, {from: b}], properties: {path: out.jsonl}}
                    """.formatted(rate));
            Build build = project.build(
                    Checker.check(TopologyFile.read(file).topology(), Bindings.defaults(file.getParent())));
            saysSo.put(rate, build.config().contains("\"isobar.low.rate\":true"));
        }

        assertThat(saysSo).isEqualTo(Map.of("9000", true, "9001", false, "''", false));
    }

    @Test
    void whatDoesNotFitTheClassIsNamedWhileDrawing() throws Exception {
        project.write("src/main/java/x/A.java", CONFIGURABLE);
        assertThat(project.problems(project.draw("""
                typo: {type: java-bolt, inputs: [{from: in}], properties: {class: x.A, setters: [{name: batchSzie, value: 1}]}}
                args: {type: java-bolt, inputs: [{from: in}], properties: {class: x.A, arguments: [{value: a}, {value: b}]}}
                gone: {type: java-bolt, inputs: [{from: in, grouping: custom, class: x.A}], properties: {class: x.B}}
                kind: {type: java-spout, properties: {class: x.A}}
                """)))
                .containsExactlyInAnyOrder(
                        "typo: A has no setter batchSzie. Did you mean batchSize?",
                        "args: The arguments (a, b) do not fit A() or A(String name, long size)",
                        "gone: There is no class x.B. Write it, or add its library",
                        "gone: x.A does not implement CustomStreamGrouping",
                        "kind: x.A is no IRichSpout. Draw it as a Java bolt");
    }

    @Test
    void aCompileErrorHasItsFileAndLineAndGoesOnceMended() throws Exception {
        project.write("src/main/java/x/A.java", TestProject.bolt("A", "\nint n = \"one\";"));
        CheckedTopology checked = project.drawBolt("class: x.A");
        assertThat(project.problems(checked)).singleElement().asString().startsWith("A.java:3: incompatible types");

        project.write("src/main/java/x/A.java", TestProject.bolt("A", ""));
        assertThat(project.problems(checked)).isEmpty();
    }

    @Test
    void aFieldThatIsNotSerializableIsNamedWithItsBolt() throws Exception {
        project.write("src/main/java/x/A.java", TestProject.bolt("A", "final Object lock = new Object();"));
        assertThatThrownBy(() -> project.build(project.drawBolt("class: x.A")))
                .isInstanceOf(BuildProblems.class)
                .hasMessage(
                        "a: The field lock of x.A holds a java.lang.Object, which is not serializable, so Storm cannot send"
                                + " it to a worker. Make the field transient, and set it in prepare()");
    }

    @Test
    void streamsAndWindowsThatOnlyTheClassKnowsAreCheckedBeforeUpload() throws Exception {
        project.write("src/main/java/x/A.java", TestProject.bolt("A", ""));
        project.write("src/main/java/x/W.java", "package x; " + TestProject.IMPORTS + """
                public class W extends BaseWindowedBolt {
                    public W() { withWindow(Duration.seconds(60)); }
                    public void execute(org.apache.storm.windowing.TupleWindow window) {}
                }""");
        assertThatThrownBy(() -> project.build(project.draw("""
                a: {type: java-bolt, inputs: [{from: in}], properties: {class: x.A, streams: [{fields: "n, m"}, {name: status}]}}
                w: {type: java-bolt, inputs: [{from: a, stream: status}], properties: {class: x.W}}
                """)))
                .hasMessageContainingAll(
                        "a: The class declares the stream default with the fields [n], and the drawing has [n, m]",
                        "a: The class does not declare the stream status. It declares [default]",
                        "w: A window of 60 s",
                        "the message timeout is 30 s");
    }

    @Test
    void aComponentWithASecretIsNotMadeBeforeTheWorker() throws Exception {
        project.write(
                "src/main/java/x/A.java", TestProject.bolt("A", "public A(String key) { throw new Error(key); }"));
        CheckedTopology checked = project.drawBolt("class: x.A, arguments: [{value: '${secret:key}'}]");

        assertThat(checked.secrets()).containsExactly("key");
        assertThat(project.build(checked).topology()).isNotEmptyFile();
    }

    @Test
    void aDiamondsLastBoltIsDeclaredOnceWithTwoInputs() throws Exception {
        project.write("src/main/java/x/A.java", TestProject.bolt("A", ""));
        CheckedTopology checked = project.draw("""
                b: {type: java-bolt, inputs: [{from: in}], properties: {class: x.A}}
                c: {type: java-bolt, inputs: [{from: in}], properties: {class: x.A}}
                d: {type: java-bolt, inputs: [{from: b}, {from: c}], properties: {class: x.A}}
                """);
        assertThat(new TopologyCompiler(new Expressions(), project.code)
                        .generate(checked, WorkerLocation.HERE)
                        .text()
                        .replaceAll("\\s", ""))
                .containsOnlyOnce("setBolt(\"d\"")
                .contains("setBolt(\"d\",dBolt(),1).setNumTasks(1).shuffleGrouping(\"b\").shuffleGrouping(\"c\");");
    }

    @Test
    @org.junit.jupiter.api.condition.DisabledOnOs(org.junit.jupiter.api.condition.OS.WINDOWS)
    void aLinkOutOfTheProjectIsNotPacked() throws Exception {
        project.write("src/main/java/x/A.java", TestProject.bolt("A", ""));
        Path link = project.write("src/main/resources/a.txt", "").resolveSibling("key");
        Files.createSymbolicLink(link, project.folder.resolveSibling("settings.xml"));
        assertThatThrownBy(() -> project.build(project.drawBolt("class: x.A")))
                .hasMessageContaining("leads out of the project");
    }
}
