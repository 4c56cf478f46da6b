package dev.isobar.compiler;

import static java.util.stream.Collectors.joining;

import dev.isobar.compiler.expression.Expressions;
import dev.isobar.compiler.generate.ExportParameter;
import dev.isobar.compiler.generate.GeneratedSource;
import dev.isobar.compiler.generate.Generator;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.compiler.jar.Loader;
import dev.isobar.compiler.jar.TopologyJar;
import dev.isobar.compiler.jar.WorkerLibrary;
import dev.isobar.compiler.javac.Javac;
import dev.isobar.compiler.library.Libraries;
import dev.isobar.compiler.library.LibraryResolver;
import dev.isobar.compiler.library.StormEntries;
import dev.isobar.compiler.project.BuildProblems;
import dev.isobar.compiler.project.Inspection;
import dev.isobar.compiler.project.LoadChecks;
import dev.isobar.compiler.project.ProjectCode;
import dev.isobar.engine.launch.Launch;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Problem;
import dev.isobar.model.declaration.CodeOrigin;
import dev.isobar.model.file.ConfigText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.storm.utils.VersionInfo;

/** Builds checked topologies. One instance serves any number of builds, from any thread. */
public record TopologyCompiler(Expressions expressions, ProjectCode code) {
    /** In records a second. Code from the quick JIT alone handles many times as many. */
    private static final int HIGHEST_LOW_RATE = 10_000;

    public enum Stage {
        GENERATING,
        COMPILING,
        PACKING,
        LOADING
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
    public record Packed(
            GeneratedSource source, Path jar, Path classes, Inspection ownCode, List<WorkerLibrary> relocated) {}

    /**
     * The class for a Maven export, which reads these parameters from its arguments. Throws if that class does not compile.
     *
     * @param packed the same topology, packed for workers {@link WorkerLocation#ELSEWHERE}
     */
    public GeneratedSource generateExport(CheckedTopology topology, Packed packed, List<ExportParameter> arguments)
            throws IOException {
        GeneratedSource source = generate(topology, WorkerLocation.ELSEWHERE, packed.ownCode(), Optional.of(arguments));
        compile(topology, source, packed.classes(), packed.ownCode().libraries());
        return source;
    }

    private void compile(CheckedTopology topology, GeneratedSource source, Path classes, Libraries libraries)
            throws IOException {
        Javac.compile(
                source.className(),
                source.text(),
                WorkerLibrary.classPath(
                        code.storm(),
                        Stream.of(List.of(classes), libraries.visible(), TopologyJar.builtIns())
                                .flatMap(List::stream)
                                .toList()),
                topology.usesOwnCode() || topology.usesLibraryTypes()
                        ? code.workerJava().usable()
                        : Javac.BASE_RELEASE,
                classes);
    }

    /** The first part of {@link #build}, which runs none of the topology's code. */
    public Packed pack(CheckedTopology topology, WorkerLocation workers, Path folder, Consumer<Stage> progress)
            throws IOException, InterruptedException {
        begin(Stage.GENERATING, progress);
        Path classes = Files.createDirectories(folder.resolve("classes"));
        Inspection own = code.build(topology, workers, classes);
        GeneratedSource source = generate(topology, workers, own, Optional.empty());

        begin(Stage.COMPILING, progress);
        compile(topology, source, classes, own.libraries());

        begin(Stage.PACKING, progress);
        ShippedDrawing.write(topology, classes);
        Files.writeString(
                classes.resolve(Launch.PLAN_ENTRY), Planner.plan(topology).json());
        Path jar = folder.resolve(stormName(topology.topology().name()) + ".jar");
        List<Path> libraries = own.libraries().packed();
        StormEntries storm = new StormEntries(libraries.isEmpty() ? List.of() : code.storm());
        List<WorkerLibrary> relocated =
                TopologyJar.write(jar, classes, source, libraries, storm::contains, kryoClasses(topology));

        return new Packed(source, jar, classes, own, relocated);
    }

    /** The classes that the config registers with Kryo, by name. */
    private static Set<String> kryoClasses(CheckedTopology topology) {
        return Stream.concat(
                        Stream.of(topology.config()),
                        topology.components().values().stream().map(topology::config))
                .flatMap(config -> config.values().entrySet().stream())
                .filter(setting -> setting.getKey().contains(".kryo."))
                .flatMap(setting ->
                        Stream.of(ConfigText.spell(setting.getValue()).split("[^\\w.$]+", -1)))
                .collect(Collectors.toSet());
    }

    /** The Storm that Isobar compiles against, and that the sandbox runs. */
    public static String stormVersion() {
        return VersionInfo.getVersion();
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
            config = Loader.load(packed.jar(), packed.source().className(), code.storm(), thrift);
        } catch (IOException e) {
            BuildProblems.throwIfAny(
                    Files.exists(thrift) ? checks.inTopology(thrift) : checks.inOutput(String.valueOf(e.getMessage())));
            throw e;
        }
        BuildProblems.throwIfAny(checks.inTopology(thrift));
        String name = stormName(topology.topology().name());
        Build build = new Build(name, packed.jar(), thrift, config).withPlan(Planner.plan(topology));
        if (workers != WorkerLocation.HERE) {
            return build;
        }
        Build paced = hasLowRate(topology) ? build.withLowRate() : build;
        return topology.usesOwnCode() ? paced.serializingEveryTuple() : paced;
    }

    private static boolean hasLowRate(CheckedTopology topology) {
        return topology.components().values().stream()
                        .filter(CheckedComponent::isSource)
                        .mapToDouble(source ->
                                source.type().offeredRate(source.values()).orElse(Double.POSITIVE_INFINITY))
                        .sum()
                <= HIGHEST_LOW_RATE;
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
