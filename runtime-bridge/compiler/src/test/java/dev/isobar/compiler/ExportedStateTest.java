package dev.isobar.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.compiler.export.MavenExport;
import dev.isobar.compiler.expression.Expressions;
import dev.isobar.compiler.project.ProjectCode;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.Checker;
import dev.isobar.model.file.TopologyFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportedStateTest {
    private static final String DRAWING = """
            isobar: 1
            parameters: {seed: 42, best: 5, out: results/top.jsonl, brokers: 'b:1,a:2'}
            components:
              in: {%s}
              top: {type: top, inputs: [{from: in}], properties: {by: x, n: '${best}'}}
              out: {type: file-sink, inputs: [{from: top}], properties: {path: '${out}'}}
            """;

    @TempDir
    Path folder;

    private List<String> export(String source) throws Exception {
        Path project = Files.createDirectory(folder.resolve("the project"));
        return MavenExport.write(
                new TopologyCompiler(new Expressions(), ProjectCode.ofThisUser(TopologyCompilerTest.STORM)),
                Checker.check(
                        TopologyFile.parse(project.resolve("t.topology.yaml"), DRAWING.formatted(source))
                                .topology(),
                        Bindings.defaults(project)),
                "2.8.3",
                folder.resolve("export"),
                stage -> {});
    }

    @Test
    void theManifestAndABorrowedFolderFollowTheArguments() throws Exception {
        List<String> advice =
                export("type: generator, properties: {seed: '${seed}', fields: [{name: x, kind: sequence}]}");

        assertThat(advice)
                .contains("These parameters can follow as NAME=VALUE: seed, best, out")
                .anyMatch(line -> line.startsWith("State is kept in a hidden folder beside the file of out"));
        assertThat(folder.resolve("export/src/main/java/topologies/TTopology.java"))
                .content()
                .contains(
                        "\"seed\", String.valueOf(this.seed)",
                        "\"the \" + this.best + \" highest by x\"",
                        "DiskStore.besideFile(Launch.path(this.out))")
                .doesNotContain("the project");
    }

    @Test
    void withNoStoreItStillBuildsAndSaysWhatToPass() throws Exception {
        List<String> advice = export("type: kafka-source, properties:"
                + " {servers: '${brokers}', topic: t, group: g, fields: [{name: x, type: long}]}");

        assertThat(advice)
                .contains("These parameters can follow as NAME=VALUE: best, out, brokers")
                .anyMatch(line -> line.endsWith("-c isobar.state.dir=/path"));
        assertThat(folder.resolve("export/README.md")).content().contains("-c isobar.state.dir=/path");
        assertThat(folder.resolve("export/src/main/java/topologies/TTopology.java"))
                .content()
                .contains("DiskStore.configured()");
    }
}
