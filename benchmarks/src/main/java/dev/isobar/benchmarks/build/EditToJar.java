package dev.isobar.benchmarks.build;

import static java.util.Objects.requireNonNull;

import dev.isobar.benchmarks.harness.Bench;
import dev.isobar.benchmarks.harness.Benchmark;
import dev.isobar.benchmarks.harness.Ratio;
import dev.isobar.benchmarks.harness.Series;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.workflows.build.DrawingBuilder;
import dev.isobar.workflows.export.Exporter;
import dev.isobar.workflows.interaction.WorkflowException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipFile;

/** The time from editing a condition in flight-delays to having its jar: in a running Isobar, and with Maven on the export. */
public final class EditToJar implements Benchmark {
    private static final int WARM_UP_EDITS = 5;
    private static final Pattern CONDITION = Pattern.compile("delay > \\d+");
    private static final String CLASS = "topologies/FlightDelaysTopology";

    private int edits;

    @Override
    public List<Ratio> run(Bench bench) throws Exception {
        DrawingBuilder builder = new DrawingBuilder();
        Path sample = bench.sample("flight-delays");
        Path drawing = sample.resolve("flight-delays.topology.yaml");
        Path export = bench.scratch().resolve("export");
        new Exporter(builder)
                .maven(TopologyFile.read(drawing).topology(), Bindings.defaults(sample), export, progress -> {});
        // Fetches what Maven needs, so that the measured runs are offline.
        Bench.maven(export, "package");
        Bench.Trial pack = () -> {
            Path folder = Files.createTempDirectory(bench.scratch(), "jar");
            return Bench.seconds(
                    () -> requireClassIn(builder.pack(edit(builder, drawing), WorkerLocation.ELSEWHERE, folder)));
        };
        Bench.Trial build = () -> Bench.seconds(() -> {
            try (DrawingBuilder.Built built =
                    builder.build(edit(builder, drawing), WorkerLocation.ELSEWHERE, Map.of(), progress -> {})) {
                requireClassIn(built.submission().jar());
            }
        });
        for (int i = 0; i < WARM_UP_EDITS; i++) {
            pack.measure();
        }
        List<Series> times = bench.alternate(
                5,
                new Bench.Side("mvn package -DskipTests", () -> editAndPackage(export, "-DskipTests")),
                new Bench.Side("Isobar", pack),
                new Bench.Side("mvn package", () -> editAndPackage(export, "-DskipTests=false")),
                new Bench.Side("Isobar", build));
        return List.of(
                new Ratio("Edit to jar", "s", times.get(0), times.get(1)),
                new Ratio("Edit to validated jar", "s", times.get(2), times.get(3)));
    }

    /** The file's text with a condition not used before, so that no cached compilation applies. */
    private String edited(Path file) throws IOException {
        Matcher condition = CONDITION.matcher(Files.readString(file));
        if (!condition.find()) {
            throw new IllegalStateException(file + " has no condition to edit");
        }
        return condition.replaceFirst("delay > " + (15 + ++edits));
    }

    private CheckedTopology edit(DrawingBuilder builder, Path drawing) throws IOException, WorkflowException {
        return builder.approve(
                TopologyFile.parse(drawing, edited(drawing)).topology(),
                Bindings.defaults(drawing.resolveSibling("")),
                WorkerLocation.ELSEWHERE);
    }

    private double editAndPackage(Path export, String tests) throws Exception {
        Path source = export.resolve("src/main/java/" + CLASS + ".java");
        Files.writeString(source, edited(source));
        return Bench.seconds(() -> {
            Bench.maven(export, "--offline", tests, "package");
            requireClassIn(export.resolve("target/flight-delays.jar"));
        });
    }

    private static void requireClassIn(Path jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            requireNonNull(zip.getEntry(CLASS + ".class"), () -> jar + " lacks the topology");
        }
    }
}
