package dev.isobar.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.compiler.expression.Expressions;
import dev.isobar.compiler.generate.ExportParameter;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.compiler.project.ProjectCode;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.file.TopologyFile;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportParametersTest {
    private static final String DRAWING = """
            isobar: 1
            parameters: {%s}
            config: {%s}
            components:
              in: {type: generator, properties: {fields: [{name: n, kind: whole, values: '1..${max}'}]}}
              %s
              out: {type: log-sink, inputs: [{from: step}]}
            """;

    @TempDir
    Path folder;

    private final TopologyCompiler compiler =
            new TopologyCompiler(new Expressions(), ProjectCode.ofThisUser(TopologyCompilerTest.STORM));

    private CheckedTopology check(String parameters, String config, String step) throws Exception {
        return Checker.check(
                TopologyFile.parse(
                                folder.resolve("t.topology.yaml"),
                                DRAWING.formatted("max: 9, " + parameters, config, step))
                        .topology(),
                Bindings.defaults(folder));
    }

    @Test
    void valuesInExpressionsAndConfigAreReadFromTheArguments() throws Exception {
        CheckedTopology checked =
                check("least: -3, word: 'a\"b', workers: 2, vat: -0.19", "topology.workers: '${workers}'", """
                step: {type: filter, inputs: [{from: in}], properties: {condition: 'n > ${least} && "<${word}>" != ${word} && round(n * ${vat}, 2) < n * ${least}'}}""");
        TopologyCompiler.Packed packed = compiler.pack(checked, WorkerLocation.ELSEWHERE, folder, stage -> {});

        assertThat(compiler.generateExport(checked, packed, packed.source().parameters())
                        .text())
                .contains(
                        "Maker.whole(1L, this.max, 0.0)",
                        "n > (this.least) && !Objects.equals((\"<\" + this.word + \">\"), this.word)",
                        "multiply(new BigDecimal(this.vat))",
                        "Math.multiplyExact(n, (this.least))",
                        "config.put(Config.TOPOLOGY_WORKERS, this.workers)",
                        "this.word = given.text(\"word\", \"a\\\"b\")");
    }

    @Test
    void aParameterThatShapesTheCodeAnywhereIsFixed() throws Exception {
        CheckedTopology checked =
                check("name: rank, window: 1m, executors: 1, best: 3, unused: 1", "my.label: '${name}'", """
                step: {type: top, executors: '${executors}', inputs: [{from: in}], properties: {by: n, n: '${best}', as: '${name}', window: '${window}'}}""");

        assertThat(compiler.generate(checked, WorkerLocation.ELSEWHERE).parameters())
                .containsExactly(new ExportParameter("max", 9L), new ExportParameter("best", 3));
    }
}
