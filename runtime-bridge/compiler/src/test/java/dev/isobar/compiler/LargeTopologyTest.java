package dev.isobar.compiler;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.compiler.expression.Expressions;
import dev.isobar.compiler.generate.GeneratedSource;
import dev.isobar.compiler.generate.Generator;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.compiler.jar.TopologyJar;
import dev.isobar.compiler.javac.Javac;
import dev.isobar.compiler.verify.Verifier;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Problem;
import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.file.TopologyFile;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Drawings whose code would be past the limits of javac or of a class file, were it written as a small one's is. */
class LargeTopologyTest {
    @TempDir
    Path project;

    private final Expressions expressions = new Expressions();

    private static String each(int count, String separator, IntFunction<String> text) {
        return IntStream.range(0, count).mapToObj(text).collect(joining(separator));
    }

    private CheckedTopology check(String cards) throws IOException {
        Path file = Files.writeString(
                project.resolve("large.topology.yaml"),
                "isobar: 1\nparameters: {step: 2}\ncomponents:\n" + cards.indent(2));
        CheckedTopology checked = new Verifier(expressions)
                .verify(TopologyFile.read(file).topology(), Bindings.defaults(project), WorkerLocation.HERE);
        assertThat(checked.problems()).noneMatch(Problem::isError);
        return checked;
    }

    private List<String> run(CheckedTopology checked) throws Exception {
        return Generated.use(
                checked,
                expressions,
                (topology, classes) -> new StepsInOneThread(topology, classes, project.resolve("logs")).run());
    }

    private GeneratedSource generate(CheckedTopology checked, Optional<GeneratedSource> exportOf) {
        return new Generator(
                        checked, expressions, WorkerLocation.HERE, Map.of(), exportOf.map(GeneratedSource::parameters))
                .generate("large");
    }

    @Test
    void aThousandColumnsAreReadAndComputedWith() throws Exception {
        Files.writeString(
                project.resolve("wide.csv"),
                each(1_000, ",", i -> "c" + i) + "\n" + each(1_000, ",", i -> i + ".5") + "\n");

        List<String> notes = run(check("""
                source: {type: file-source, properties: {path: wide.csv, fields: [%s]}}
                some: {type: filter, inputs: [{from: source}], properties: {condition: c999 > c0}}
                more: {type: compute, inputs: [{from: some}], properties: {fields: [{name: sum, type: decimal, expression: c998 + c999}]}}
                sink: {type: log-sink, inputs: [{from: more}]}
                """.formatted(each(1_000, ", ", i -> "{name: c" + i + ", type: decimal}"))));

        assertThat(notes)
                .anyMatch(note -> note.startsWith("sink got [c0, ")
                        && note.contains("[" + each(1_000, ", ", i -> i + ".5") + ", 1998.0]"));
    }

    @Test
    void sixHundredStepsRunAndAreExported() throws Exception {
        String step =
                "s%d: {type: compute, inputs: [{from: %s}], properties: {fields: [{name: n, type: long, expression: 'n + ${step}'}]}}";
        CheckedTopology checked =
                check("""
                source: {type: generator, properties: {records: 1, fields: [{name: n, kind: sequence}]}}
                %s
                sink: {type: log-sink, inputs: [{from: s599}]}
                """.formatted(each(600, "\n", i -> step.formatted(i, i == 0 ? "source" : "s" + (i - 1)))));

        assertThat(run(checked)).anyMatch(note -> note.startsWith("sink got [n] [1200]"));

        GeneratedSource export = generate(checked, Optional.of(generate(checked, Optional.empty())));
        assertThat(export.text()).contains("(n, this.step)", "(n, LargeTopology.this.step)");
        Javac.compile(
                export.className(),
                export.text(),
                Stream.concat(TopologyCompilerTest.STORM.stream(), TopologyJar.builtIns().stream())
                        .toList(),
                project);
    }

    @Test
    void sixHundredBoltsWithStateAreWiredToOneSink() throws Exception {
        CheckedTopology checked = check("""
                source: {type: generator, properties: {fields: [{name: n, kind: sequence}]}}
                %s
                sink: {type: log-sink, inputs: [%s]}
                """.formatted(
                        each(
                                600,
                                "\n",
                                "c%d: {type: count, inputs: [{from: source, grouping: fields, fields: [n]}], properties: {key: [n]}}"
                                        ::formatted),
                        each(600, ", ", "{from: c%d}"::formatted)));

        Generated.use(checked, expressions, (topology, classes) -> {
            assertThat(topology.get_bolts()).hasSize(601);
            assertThat(topology.get_bolts()
                            .get("sink")
                            .get_common()
                            .get_inputs()
                            .keySet())
                    .filteredOn(input -> input.get_streamId().equals("default"))
                    .hasSize(600);
            return topology;
        });
    }

    @Test
    void aSmallTopologyHasNoneOfThoseDevices() throws Exception {
        CheckedTopology checked = check("""
                source:
                  type: generator
                  properties:
                    records: 1
                    fields: [{name: price, kind: exact, values: 19.90..19.90}, {name: day, kind: date, values: 2025-01-31..2025-01-31}]
                gross: {type: compute, inputs: [{from: source}], properties: {fields: [{name: gross, type: decimal, expression: price * 1.19}]}}
                sink: {type: log-sink, inputs: [{from: gross}]}
                """);

        assertThat(run(checked)).anyMatch(note -> note.contains("[19.90, 2025-01-31, 23.6810]"));
        assertThat(generate(checked, Optional.empty()).text())
                .contains("""
                        return new Compute(List.of("price", "day"))
                                .field("gross", Type.DECIMAL, row -> {
                                    BigDecimal price = row.get("price", BigDecimal.class);
                                    return price.multiply(new BigDecimal("1.19"));
                                });
                        """.indent(8))
                .doesNotContain("addCards", "part1", "names1", "manifestCards", " \n");
    }

    @Test
    void aTextTooLongForOneConstantIsKeptWhole() throws Exception {
        String text = "größe \"€\" 😀 ".repeat(10_000);
        Javac.compile(
                "Text",
                "public class Text { public static String all = " + JavaText.literal(text) + "; }",
                List.of(),
                project);

        try (URLClassLoader classes =
                new URLClassLoader(new URL[] {project.toUri().toURL()})) {
            assertThat(classes.loadClass("Text").getField("all").get(null)).isEqualTo(text);
        }
    }
}
