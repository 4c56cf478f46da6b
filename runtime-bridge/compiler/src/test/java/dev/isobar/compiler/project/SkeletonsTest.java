package dev.isobar.compiler.project;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.process.SearchPath;
import dev.isobar.compiler.script.ScriptTools;
import dev.isobar.compiler.skeleton.Skeleton;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.own.JavaType;
import dev.isobar.model.own.ScriptLanguage;
import dev.isobar.model.own.ScriptType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SkeletonsTest {
    private static final String SPOUT = "s: {type: java-spout, properties: {class: x.S, streams: [{fields: '%s'}]}}";

    @TempDir
    Path root;

    private TestProject project;

    @BeforeEach
    void create() throws IOException {
        project = new TestProject(root);
    }

    private static Path start(CheckedTopology checked, String id) throws IOException {
        Skeleton skeleton =
                Skeleton.of(checked, checked.component(id).orElseThrow()).orElseThrow();
        skeleton.create();
        return skeleton.file();
    }

    private static void edit(Path file, String pattern, String replacement) throws IOException {
        Files.writeString(file, Files.readString(file).replaceFirst(pattern, replacement));
    }

    private static void need(String... programs) {
        boolean found = Stream.of(programs)
                .allMatch(program -> ScriptTools.ofThisMachine().find(program).isPresent());
        org.junit.jupiter.api.Assumptions.assumeTrue(
                found || "true".equals(System.getenv("CI")), "Needs " + List.of(programs));
    }

    @Test
    void aSpoutThatEmitsThreeValuesForTwoFieldsDoesNotCompile() throws Exception {
        CheckedTopology two = project.draw(SPOUT.formatted("a: string, b: long"));
        edit(start(two, "s"), "// emit.*", "emit(\"a\", 1, true);");

        assertThat(project.problems(two)).singleElement().asString().matches("S.java:\\d+: method emit .*");
        assertThat(project.problems(project.draw(SPOUT.formatted("a: string, b: long, c: boolean"))))
                .isEmpty();
    }

    @Test
    void regeneratingNeverOverwritesWhatTheUserWrote() throws Exception {
        Path own = start(project.draw(SPOUT.formatted("a: string")), "s");
        Path base = own.resolveSibling("SBase.java");
        edit(own, "// emit.*", "// mine");
        edit(base, "\n", "\r\n");

        CheckedTopology changed = project.draw(SPOUT.formatted("b: long"));
        project.code.refreshBases(changed);
        assertThat(base).content().contains("emit(long b)");
        assertThatThrownBy(() -> start(changed, "s")).hasMessageContaining("exists already");
        assertThat(own).content().contains("// mine");

        edit(base, "MAX_REPLAYS = 10", "MAX_REPLAYS = 3");
        CheckedTopology again = project.draw(SPOUT.formatted("c: long"));
        project.code.refreshBases(again);
        assertThat(base).content().contains("MAX_REPLAYS = 3");
        assertThat(project.problems(again))
                .singleElement()
                .asString()
                .contains("SBase.java:1: This generated file has been edited");
    }

    @Test
    void everySkeletonCompilesWhateverItsFieldsAndStreamsAreCalled() throws Exception {
        need("python3", "node", "mono", "mcs");
        String streams =
                "streams: [{fields: 'class: long, tuple: string?, lambda: double?, a b, a_b: boolean, größe: timestamp, in\"\\, self, Input, task: long?,"
                        + " decimal: decimal?, Decimal: decimal, java: date, dev: bytes, list: list<list<record<a: decimal?>?>>?, item: record<b: list<decimal>>'},"
                        + " {name: 'a \"b\" */', fields: n}, {name: a-b, fields: 'collector, current'}]";
        List<String> cards = new ArrayList<>();
        for (JavaType type : JavaType.values()) {
            cards.add("type: %s, properties: {class: x.%s, %s}"
                    .formatted(type.about().id(), type, streams));
        }
        for (ScriptType type : ScriptType.values()) {
            for (ScriptLanguage language : ScriptLanguage.values()) {
                cards.add("type: %s, properties: {script: my_%s%s, %s}"
                        .formatted(type.about().id(), type, language.extension(), streams));
            }
        }
        CheckedTopology checked = project.draw(IntStream.range(0, cards.size())
                .mapToObj(i -> "c%s: {%s%s}"
                        .formatted(
                                i,
                                cards.get(i),
                                cards.get(i).contains("spout")
                                        ? ""
                                        : ", inputs: [{from: c0, grouping: custom, class: x.G}]"))
                .collect(joining("\n")));
        for (int i = 0; i < cards.size(); i++) {
            start(checked, "c" + i);
        }
        Skeleton.of(checked, checked.topology().wires().get(0)).orElseThrow().create();

        assertThat(project.problems(checked)).isEmpty();
        for (String base : List.of("my_BOLT_base.py", "my_BOLT_base.js")) {
            assertThat(ScriptTools.ofThisMachine()
                            .check(project.folder.resolve("multilang/resources"), base, Map.of(), root))
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({"a.py, python3", "a.js, node", "a.cs, mcs"})
    void aScriptsErrorHasItsLine(String script, String tool) throws Exception {
        need(tool);
        project.write("multilang/resources/" + script, "\n\n) oops\n");
        assertThat(project.problems(project.draw("s: {type: script-spout, properties: {script: " + script + "}}")))
                .singleElement()
                .asString()
                .startsWith(script + ":3: ");
    }

    @Test
    void aMissingInterpreterIsNamedBeforeSubmit() throws Exception {
        TestProject bare = new TestProject(root, new ScriptTools(new SearchPath(List.of())));
        bare.write("multilang/resources/a.py", "");
        assertThatThrownBy(() -> bare.build(bare.draw("s: {type: script-spout, properties: {script: a.py}}")))
                .hasMessageStartingWith("s: It needs python3, which is not on the PATH");
    }
}
