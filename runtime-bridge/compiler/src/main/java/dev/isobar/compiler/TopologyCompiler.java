package dev.isobar.compiler;

import dev.isobar.compiler.expression.Expressions;
import dev.isobar.compiler.generate.GeneratedSource;
import dev.isobar.compiler.generate.Generator;
import dev.isobar.compiler.generate.Workers;
import dev.isobar.compiler.jar.Loader;
import dev.isobar.compiler.jar.TopologyJar;
import dev.isobar.compiler.javac.Javac;
import dev.isobar.model.check.CheckedTopology;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Builds checked topologies. One instance serves any number of builds, from any thread. */
public final class TopologyCompiler {
    public enum Stage {
        GENERATING,
        COMPILING,
        PACKING,
        LOADING
    }

    private final Expressions expressions;
    private final List<Path> workerLibraries;

    /** Compiles and loads against {@code workerLibraries}: what a worker has on its class path before any topology. */
    public TopologyCompiler(Expressions expressions, List<Path> workerLibraries) {
        this.expressions = expressions;
        this.workerLibraries = List.copyOf(workerLibraries);
    }

    /** The Java for a topology that the {@code Verifier} has passed. */
    public GeneratedSource generate(CheckedTopology topology, Workers workers) {
        return new Generator(topology, expressions, workers)
                .generate(stormName(topology.topology().name()));
    }

    /** Leaves the results in {@code folder}, which must be empty. Interrupt the thread to cancel. */
    public Build build(CheckedTopology topology, Workers workers, Path folder, Consumer<Stage> progress)
            throws IOException, InterruptedException {
        begin(Stage.GENERATING, progress);
        GeneratedSource source = generate(topology, workers);
        String name = stormName(topology.topology().name());

        begin(Stage.COMPILING, progress);
        Path classes = Files.createDirectories(folder.resolve("classes"));
        Javac.compile(
                source.className(),
                source.text(),
                Stream.concat(workerLibraries.stream(), Stream.of(TopologyJar.builtIns()))
                        .toList(),
                classes);

        begin(Stage.PACKING, progress);
        Path jar = folder.resolve(name + ".jar");
        TopologyJar.write(jar, classes, source);

        begin(Stage.LOADING, progress);
        Path thrift = folder.resolve("topology.thrift");
        String config = Loader.load(jar, source.className(), workerLibraries, thrift);
        return new Build(name, jar, thrift, Plan.of(topology).addTo(config));
    }

    /** The name that a topology is submitted under. Nimbus accepts others, and then cannot clean up after them. */
    public static String stormName(String name) {
        String safe = name.replaceAll("[^A-Za-z0-9_-]+", "-").replaceAll("^-+|-+$", "");
        // Names that differ only in what was taken out must not replace one another.
        boolean lostLetters = name.codePoints().anyMatch(c -> c > 0x7f);
        return lostLetters || safe.isEmpty()
                ? (safe.isEmpty() ? "topology" : safe) + "-" + Integer.toHexString(name.hashCode())
                : safe;
    }

    private static void begin(Stage stage, Consumer<Stage> progress) throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        progress.accept(stage);
    }
}
