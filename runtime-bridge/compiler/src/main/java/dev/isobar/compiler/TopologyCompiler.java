package dev.isobar.compiler;

import static java.util.stream.Collectors.joining;

import dev.isobar.compiler.expression.Expressions;
import dev.isobar.compiler.generate.ExportParameter;
import dev.isobar.compiler.generate.GeneratedSource;
import dev.isobar.compiler.generate.Generator;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.compiler.jar.Loader;
import dev.isobar.compiler.jar.TopologyJar;
import dev.isobar.compiler.javac.Javac;
import dev.isobar.compiler.library.Libraries;
import dev.isobar.compiler.library.LibraryResolver;
import dev.isobar.compiler.library.StormEntries;
import dev.isobar.compiler.project.BuildProblems;
import dev.isobar.compiler.project.Inspection;
import dev.isobar.compiler.project.LoadChecks;
import dev.isobar.compiler.project.ProjectCode;
import dev.isobar.engine.launch.Launch;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Problem;
import dev.isobar.model.declaration.CodeOrigin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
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
    private final ProjectCode code;

    /** Compiles and loads against {@code workerLibraries}: what a worker has on its class path before any topology. */
    public TopologyCompiler(Expressions expressions, List<Path> workerLibraries) {
        this(expressions, ProjectCode.ofThisUser(workerLibraries));
    }

    public TopologyCompiler(Expressions expressions, ProjectCode code) {
        this.code = code;
        this.expressions = expressions;
        this.workerLibraries = code.storm();
    }

    /** The Java for a topology that the {@code Verifier} has passed. It fetches nothing. */
    public GeneratedSource generate(CheckedTopology topology, WorkerLocation workers)
            throws IOException, InterruptedException {
        Inspection own = code.inspect(topology, workers, LibraryResolver.FetchPolicy.LOCAL_ONLY);
        if (topology.components().values().stream()
                        .anyMatch(card -> card.type().origin() == CodeOrigin.JAVA_CLASS
                                && !own.constructions().containsKey(card.id()))
                || (!topology.topology().shared().all().isEmpty()
                        && !own.problems().isEmpty()
                        && own.constructions().isEmpty())) {
            throw new IOException(own.problems().stream().map(Problem::sentence).collect(joining("\n")));
        }
        return generate(topology, workers, own, Optional.empty());
    }

    private GeneratedSource generate(
            CheckedTopology topology,
            WorkerLocation workers,
            Inspection own,
            Optional<List<ExportParameter>> arguments) {
        return new Generator(topology, expressions, workers, own.constructions(), arguments)
                .generate(stormName(topology.topology().name()));
    }

    /**
     * A topology's jar, and what went into it.
     *
     * @param classes its classes and files, apart from libraries, built-in components and inputs
     */
    public record Packed(GeneratedSource source, Path jar, Path classes, Inspection ownCode) {}

    /**
     * The class for a Maven export, which reads these parameters from its arguments. Throws if that class does not compile.
     *
     * @param packed the same topology, packed for workers {@link WorkerLocation#ELSEWHERE}
     */
    public GeneratedSource generateExport(CheckedTopology topology, Packed packed, List<ExportParameter> arguments)
            throws IOException {
        GeneratedSource source = generate(topology, WorkerLocation.ELSEWHERE, packed.ownCode(), Optional.of(arguments));
        compile(source, packed.classes(), packed.ownCode().libraries());
        return source;
    }

    private void compile(GeneratedSource source, Path classes, Libraries libraries) throws IOException {
        Javac.compile(
                source.className(),
                source.text(),
                Stream.of(workerLibraries, List.of(classes), libraries.visible(), TopologyJar.builtIns())
                        .flatMap(List::stream)
                        .toList(),
                classes);
    }

    /** What a worker has on its class path before any topology. */
    public List<Path> workerLibraries() {
        return workerLibraries;
    }

    /** The first part of {@link #build}, which runs none of the topology's code. */
    public Packed pack(CheckedTopology topology, WorkerLocation workers, Path folder, Consumer<Stage> progress)
            throws IOException, InterruptedException {
        begin(Stage.GENERATING, progress);
        Path classes = Files.createDirectories(folder.resolve("classes"));
        Inspection own = code.build(topology, workers, classes);
        GeneratedSource source = generate(topology, workers, own, Optional.empty());
        String name = stormName(topology.topology().name());

        begin(Stage.COMPILING, progress);
        compile(source, classes, own.libraries());

        begin(Stage.PACKING, progress);
        ShippedDrawing.write(topology, classes);
        Files.writeString(
                classes.resolve(Launch.PLAN_ENTRY), Planner.plan(topology).json());
        Path jar = folder.resolve(name + ".jar");
        List<Path> libraries = own.libraries().packed();
        TopologyJar.write(
                jar,
                classes,
                source,
                libraries,
                new StormEntries(libraries.isEmpty() ? List.of() : workerLibraries)::contains);

        return new Packed(source, jar, classes, own);
    }

    /** Leaves the results in {@code folder}, which must be empty. Interrupt the thread to cancel. */
    public Build build(CheckedTopology topology, WorkerLocation workers, Path folder, Consumer<Stage> progress)
            throws IOException, InterruptedException {
        Packed packed = pack(topology, workers, folder, progress);

        begin(Stage.LOADING, progress);
        Path thrift = folder.resolve("topology.thrift");
        LoadChecks checks = new LoadChecks(topology);
        String config;
        try {
            config = Loader.load(packed.jar(), packed.source().className(), workerLibraries, thrift);
        } catch (IOException e) {
            BuildProblems.throwIfAny(
                    Files.exists(thrift) ? checks.inTopology(thrift) : checks.inOutput(String.valueOf(e.getMessage())));
            throw e;
        }
        BuildProblems.throwIfAny(checks.inTopology(thrift));
        Build build = new Build(
                stormName(topology.topology().name()),
                packed.jar(),
                thrift,
                Planner.addTo(config, Planner.plan(topology)));
        return workers == WorkerLocation.HERE && topology.usesOwnCode() ? build.serializingEveryTuple() : build;
    }

    /**
     * The name that a topology is submitted under. Nimbus accepts other characters too, but then fails to clean up
     * after the topology.
     */
    public static String stormName(String name) {
        String safe = name.replaceAll("[^A-Za-z0-9_-]+", "-").replaceAll("^-+|-+$", "");
        // The hash keeps apart names that differ only in removed letters. Otherwise one topology would replace the
        // other.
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
