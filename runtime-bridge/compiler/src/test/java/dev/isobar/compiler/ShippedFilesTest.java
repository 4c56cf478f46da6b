package dev.isobar.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Source;
import dev.isobar.compiler.expression.Expressions;
import dev.isobar.compiler.generate.GeneratedSource;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.compiler.project.ProjectCode;
import dev.isobar.compiler.verify.FileProposal;
import dev.isobar.compiler.verify.Verifier;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.edit.Edits;
import dev.isobar.model.file.TopologyFile;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShippedFilesTest {
    @TempDir
    Path project;

    @TempDir
    Path output;

    @Test
    void theFilesOfAWildcardTravelInTheJarAndAThousandColumnsAreReadFromThere() throws Exception {
        String header =
                IntStream.range(0, 1_000).mapToObj(i -> "c" + i + " %").collect(Collectors.joining(";", "", "\n"));
        Path data = Files.createDirectory(project.resolve("data"));
        Files.writeString(data.resolve("day-9.csv"), header + "0,5;".repeat(999) + "0,5\n");
        Files.writeString(data.resolve("day-10.csv"), header + "1,250;".repeat(999) + "1,250\n");
        Files.writeString(data.resolve("notes.txt"), "not an input");
        Topology topology = TopologyFile.read(Files.writeString(project.resolve("wide.topology.yaml"), """
                isobar: 1
                components:
                  in: {type: file-source, properties: {path: "data/day-*.csv"}}
                  out: {type: csv-sink, inputs: [{from: in}], properties: {path: out.csv}}
                """))
                .topology();
        Expressions expressions = new Expressions();
        Verifier verifier = new Verifier(expressions);
        Bindings bindings = Bindings.defaults(project);
        for (Map.Entry<Property, Value> change : FileProposal.of(
                        verifier.verify(topology, bindings, WorkerLocation.HERE), "in")
                .entrySet()) {
            topology =
                    Edits.setProperty("in", change.getKey(), change.getValue()).apply(topology);
        }
        CheckedTopology checked = verifier.verify(topology, bindings, WorkerLocation.ELSEWHERE);
        TopologyCompiler compiler =
                new TopologyCompiler(expressions, ProjectCode.ofThisUser(TopologyCompilerTest.STORM));

        Build build = compiler.build(checked, WorkerLocation.ELSEWHERE, output, stage -> {});
        GeneratedSource source = compiler.generate(checked, WorkerLocation.ELSEWHERE);
        Files.move(data, project.resolve("elsewhere"));

        assertThat(source.inputFiles()).containsOnlyKeys("input/data/day-9.csv", "input/data/day-10.csv");
        assertThat(source.workerPaths()).containsExactly(project.resolve("out.csv"));
        assertThat(valuesRead(build.jar(), source))
                .containsExactly(Collections.nCopies(1_000, 0.5), Collections.nCopies(1_000, 1.25));
    }

    /** Reads the card {@code in} with the jar's own classes. */
    private static List<Object> valuesRead(Path jar, GeneratedSource source) throws Exception {
        List<URL> path = new ArrayList<>(List.of(jar.toUri().toURL()));
        for (Path library : TopologyCompilerTest.STORM) {
            path.add(library.toUri().toURL());
        }
        try (URLClassLoader worker =
                new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            Method factory = worker.loadClass(source.className())
                    .getDeclaredMethod(source.factories().get("in"));
            factory.setAccessible(true);
            Object files = factory.invoke(null);
            Object records = files.getClass().getMethod("readOnce").invoke(files);
            Method next = worker.loadClass(Source.Records.class.getName()).getMethod("next");
            List<Object> values = new ArrayList<>();
            for (Object good; (good = ((Optional<?>) next.invoke(records)).orElse(null)) != null; ) {
                values.add(good.getClass().getMethod("values").invoke(good));
            }
            return values;
        }
    }
}
