package dev.isobar.compiler.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.compiler.TopologyCompiler;
import dev.isobar.compiler.export.MavenExport;
import dev.isobar.compiler.expression.Expressions;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.compiler.skeleton.SharedBases;
import dev.isobar.compiler.skeleton.Skeleton;
import dev.isobar.model.catalog.Catalog;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.file.TopologyFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SharedBasesTest {
    private static final String FIELDS = "{name: n, type: long}";

    @TempDir
    Path root;

    private TestProject project;
    private CheckedTopology first;
    private Path base;

    @BeforeEach
    void start() throws IOException {
        project = new TestProject(root);
        first = topology("a", FIELDS + ", {name: town, type: string}", "n: long");
        Skeleton skeleton =
                Skeleton.of(first, first.component("tidy").orElseThrow()).orElseThrow();
        skeleton.create();
        base = skeleton.generated().get(0).path();
    }

    private CheckedTopology topology(String name, String input, String output) throws IOException {
        Path file = project.write(name + ".topology.yaml", """
                isobar: 1
                components:
                  in: {type: file-source, properties: {path: in.csv, fields: [%s]}}
                  tidy: {type: java-step, inputs: [{from: in}], properties: {class: x.Tidy, streams: [{fields: "%s"}]}}
                """.formatted(input, output));
        return Checker.check(TopologyFile.read(file).topology(), Bindings.defaults(project.folder));
    }

    private String baseAfterBoth(CheckedTopology second) throws IOException {
        project.code.refreshBases(second);
        String written = Files.readString(base);
        project.code.refreshBases(first);
        assertThat(base).hasContent(written);
        return written;
    }

    @Test
    void twoTopologiesWriteOneBaseWithTheFieldsOfBoth() throws Exception {
        CheckedTopology second = topology("b", "{name: age, type: long}, " + FIELDS, "n: long");
        project.write("broken.topology.yaml", "components: [");

        assertThat(baseAfterBoth(second)).contains("long n()", "String town()", "Long age()");
        assertThat(project.problems(first)).isEmpty();
        assertThat(project.problems(second)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', commentCharacter = '§', quoteCharacter = '`', textBlock = """
            {name: n, type: string} # n: long # the field n has the type string and not long
            {name: n, type: long} # n: double # other streams
            """)
    void aRealDisagreementIsNamedAndTheBaseStays(String input, String output, String reason) throws Exception {
        String before = Files.readString(base);

        assertThat(baseAfterBoth(topology("b", input, output))).isEqualTo(before);
        assertThat(project.problems(first))
                .singleElement()
                .asString()
                .contains("Tidy.java is also used by the topology b", reason);
    }

    @Test
    void codeThatReadsAFieldOfOnlyOneTopologyIsExplainedInTheOther() throws Exception {
        Path own = base.resolveSibling("Tidy.java");
        Files.writeString(own, Files.readString(own).replace("input.n()", "input.town().length()"));

        assertThat(String.join("\n", project.problems(topology("b", FIELDS, "n: long"))))
                .contains("cannot find symbol", "also used by the topology a, and reads the field town");
    }

    private static final String GROUP = """
            isobar: 1
            components:
              input: {type: group-input, properties: {fields: [%s]}}
              tidy: {type: java-step, inputs: [{from: input}], properties: {class: x.Tidy, streams: [{fields: "%s"}]}}
              output: {type: group-output, inputs: [{from: tidy}]}
            """;

    private CheckedTopology read(String file, String text) throws IOException {
        return Checker.check(
                TopologyFile.read(project.write(file, text)).topology(), Bindings.defaults(project.folder));
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", "0"})
    void aSavedGroupLeavesTheBaseToTheTopologies(String name) throws Exception {
        String before = Files.readString(base);
        CheckedTopology group = read(name + ".group.yaml", GROUP.formatted(FIELDS, "n: double"));

        assertThat(baseAfterBoth(group)).isEqualTo(before);
        assertThat(project.problems(group)).isEmpty();
        assertThat(project.problems(first)).isEmpty();
    }

    @Test
    void thePreviewOfASavedGroupLeavesTheBaseToo() throws Exception {
        String before = Files.readString(base);
        project.write("g.group.yaml", GROUP.formatted(FIELDS, "n: long"));
        CheckedTopology withAStandInForItsInput = topology("g", FIELDS, "n: long");
        Files.delete(project.folder.resolve("g.topology.yaml"));

        assertThat(baseAfterBoth(withAStandInForItsInput)).isEqualTo(before);
    }

    @Test
    void savedGroupsThatNoTopologyUsesShareOneBase() throws Exception {
        Files.delete(project.folder.resolve("a.topology.yaml"));
        first = read("g.group.yaml", GROUP.formatted(FIELDS + ", {name: city, type: string}", "n: long"));
        CheckedTopology second = read("h.group.yaml", GROUP.formatted(FIELDS + ", {name: age, type: long}", "n: long"));

        assertThat(baseAfterBoth(second)).contains("long n()", "String city()", "Long age()");
        assertThat(SharedBases.drawingsIn(project.folder, Catalog.BUILT_IN)).hasSize(2);
    }

    @Test
    void aSavedGroupsCodeIsUsedTwiceOnTheFieldsThatReachBothUses() throws Exception {
        CheckedTopology group = read("g.group.yaml", GROUP.formatted(FIELDS, "n: long"));
        CheckedTopology twice = read("a.topology.yaml", """
                isobar: 1
                components:
                  towns: {type: file-source, properties: {path: in.csv, fields: [%1$s, {name: town, type: string}]}}
                  ages: {type: file-source, properties: {path: in.csv, fields: [{name: age, type: long}, %1$s]}}
                  one: {saved-group: g, inputs: [{from: towns}]}
                  two: {saved-group: g, inputs: [{from: ages}]}
                """.formatted(FIELDS));
        assertThat(project.problems(twice)).isEmpty();

        Path own = base.resolveSibling("Tidy.java");
        Files.writeString(own, Files.readString(own).replace("input.n()", "input.town().length()"));

        assertThat(String.join("\n", project.problems(twice)))
                .contains("cannot find symbol", "two.tidy: Tidy.java reads the field town, which reaches one.tidy");
        assertThat(String.join("\n", project.problems(group))).contains("topology a, and reads the field town");
    }

    @Test
    void aJarHasTheScriptsBaseOfItsOwnTopology() throws Exception {
        String drawing = """
                isobar: 1
                components:
                  in: {type: file-source, properties: {path: in.csv, fields: [{name: n, type: long}]}}
                  add: {type: script-bolt, inputs: [{from: in}], properties: {script: add.py, streams: [{fields: "%s"}]}}
                """;
        CheckedTopology one = read("c.topology.yaml", drawing.formatted("n: long"));
        Skeleton.of(one, one.component("add").orElseThrow()).orElseThrow().create();
        Path classes = Files.createDirectory(root.resolve("classes"));

        project.code.build(
                read("d.topology.yaml", drawing.formatted("total: long")), WorkerLocation.ELSEWHERE, classes);

        assertThat(classes.resolve("resources/add_base.py")).content().contains("def emit(self, total: int)");
        assertThat(project.folder.resolve("multilang/resources/add_base.py"))
                .content()
                .contains("def emit(self, n: int)");
    }

    @Test
    @Tag("long")
    void anExportHasTheBaseOfItsOwnTopology() throws Exception {
        Path export = root.resolve("export");

        MavenExport.write(
                new TopologyCompiler(new Expressions(), project.code),
                topology("b", FIELDS, "n: double"),
                "2.8.3",
                export,
                stage -> {});

        assertThat(export.resolve("src/main/java/x/TidyBase.java")).content().contains("emit(double n)");
        assertThat(base).content().contains("emit(long n)");
    }
}
