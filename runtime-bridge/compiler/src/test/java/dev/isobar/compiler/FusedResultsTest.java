package dev.isobar.compiler;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.compiler.expression.Expressions;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.compiler.verify.Verifier;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Problem;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.model.fusion.Fusion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.commons.io.file.PathUtils;

/** Random trees of steps, generated and compiled once with fusion and once without. */
class FusedResultsTest {
    private static final int STEPS = 14;

    /** Each keeps the fields n, at and text, so that any can follow any. Some reject records, and some multiply them. */
    private static final List<String> KINDS = List.of(
            "filter, properties: {condition: 'n %% 7 != %d'}",
            "filter, properties: {condition: '100 / (n %% 9 - %d) < 200'}",
            "compute, properties: {fields: [{name: n, type: long, expression: 'n * 3 + %d'}]}",
            "compute, properties: {fields: [{name: text, type: string, expression: 'text + \" \" + n %% (2 + %d)'}]}",
            "split, properties: {field: text, as: text}",
            "select, properties: {fields: [{field: n}, {field: at}, {field: text}]}",
            "file-lookup, properties: {path: words.csv, key: [{field: text}], fields: [{name: n, type: long}]}",
            "route, properties: {to: all, routes: [{stream: odd, when: 'n %% 2 == 1'}, {stream: low, when: 'n < 9 * %d'}]}");

    private final Expressions expressions = new Expressions();

    @Property(seed = "8", tries = 8, shrinking = ShrinkingMode.OFF)
    void fusedStepsGiveWhatSeparateBoltsGive(@ForAll long seed) throws Exception {
        Path project = Files.createTempDirectory("isobar-test");
        try {
            Files.writeString(project.resolve("words.csv"), "text,n\na,1\nb,2\n0,3\na b,4\nb a b,5\na 1,6\n");
            Path file = Files.writeString(project.resolve("random.topology.yaml"), drawing(new Random(seed)));
            CheckedTopology fused = check(file, true);
            CheckedTopology apart = check(file, false);
            assertThat(Fusion.of(fused).wires()).isNotEmpty();
            assertThat(Fusion.of(apart).wires()).isEmpty();

            List<String> expected = run(apart, project.resolve("apart"));

            assertThat(expected).anyMatch(line -> line.contains("got")).contains("sink ended");
            assertThat(run(fused, project.resolve("fused"))).isEqualTo(expected);
        } finally {
            PathUtils.deleteDirectory(project);
        }
    }

    private static String drawing(Random random) {
        StringBuilder text = new StringBuilder("""
                isobar: 1
                parameters: {fusion: true}
                config: {isobar.fusion: "${fusion}"}
                components:
                  source:
                    type: generator
                    properties:
                      records: 40
                      start: 2025-01-01T00:00:00Z
                      fields: [{name: n, kind: sequence}, {name: at, kind: time}, {name: text, kind: choice, values: "a, b, a b, b a b, c"}]
                """);
        List<String> ports = new ArrayList<>(List.of("from: source"));
        List<String> errors = new ArrayList<>();
        for (int i = 0; i < STEPS; i++) {
            String kind = KINDS.get(random.nextInt(KINDS.size())).formatted(random.nextInt(5));
            Set<String> inputs = new TreeSet<>();
            inputs.add(ports.get(Math.max(0, ports.size() - 1 - random.nextInt(3))));
            if (random.nextInt(8) == 0) {
                inputs.add(ports.get(random.nextInt(ports.size())));
            }
            String options = random.nextInt(8) == 0 ? ", fuse: false" : "";
            text.append("  s%d: {type: %s, inputs: %s}\n".formatted(i, kind, wires(inputs.stream(), options)));
            ports.add("from: s" + i);
            if (kind.startsWith("route")) {
                ports.addAll(List.of("from: s" + i + ", stream: odd", "from: s" + i + ", stream: low"));
            }
            if (!kind.startsWith("select") && (errors.isEmpty() || random.nextBoolean())) {
                errors.add("from: s" + i + ", stream: errors");
            }
        }
        Supplier<Stream<String>> some =
                () -> ports.stream().filter(port -> port.equals("from: source") || random.nextInt(3) == 0);

        return text
                + """
                  sink: {type: log-sink, inputs: %s}
                  rejects: {type: log-sink, inputs: %s}
                  window: {type: aggregate, executors: 2, properties: {key: [text], figures: [{name: all}], window: 1s, time: at}, inputs: %s}
                """.formatted(
                                wires(some.get(), ""),
                                wires(errors.stream(), ""),
                                wires(some.get(), ", grouping: fields, fields: [text]"));
    }

    private static String wires(Stream<String> ports, String options) {
        return ports.map(port -> "{" + port + options + "}").collect(joining(", ", "[", "]"));
    }

    private CheckedTopology check(Path file, boolean fusion) throws IOException {
        CheckedTopology checked = new Verifier(expressions)
                .verify(
                        TopologyFile.read(file).topology(),
                        new Bindings(file.getParent(), file.getParent(), Map.of("fusion", String.valueOf(fusion))),
                        WorkerLocation.HERE);
        assertThat(checked.problems()).noneMatch(Problem::isError);
        return checked;
    }

    private List<String> run(CheckedTopology checked, Path logs) throws Exception {
        return Generated.use(
                checked, expressions, (topology, classes) -> new StepsInOneThread(topology, classes, logs).run());
    }
}
