package dev.isobar.compiler.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.compiler.skeleton.Skeleton;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.file.TopologyFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
}
