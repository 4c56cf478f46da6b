package dev.isobar.workflows.build;

import dev.isobar.cluster.submit.Compatibility;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.cluster.submit.WorkerPlatform;
import dev.isobar.compiler.Build;
import dev.isobar.compiler.TopologyCompiler;
import dev.isobar.compiler.assist.CodeAssistant;
import dev.isobar.compiler.config.StormConfig;
import dev.isobar.compiler.expression.Expressions;
import dev.isobar.compiler.generate.GeneratedSource;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.compiler.library.LibraryResolver;
import dev.isobar.compiler.project.ComponentFinder;
import dev.isobar.compiler.project.ProjectCode;
import dev.isobar.compiler.project.WorkerJava;
import dev.isobar.compiler.verify.Verifier;
import dev.isobar.model.Place;
import dev.isobar.model.Topology;
import dev.isobar.model.catalog.Catalog;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Problem;
import dev.isobar.model.file.ConnectionsFile;
import dev.isobar.model.file.LibraryCards;
import dev.isobar.model.file.ProjectLayout;
import dev.isobar.model.group.GroupEdge;
import dev.isobar.sandbox.StormLibraries;
import dev.isobar.workflows.interaction.Progress;
import dev.isobar.workflows.interaction.WorkflowException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.apache.commons.io.file.PathUtils;

/** Checks and builds drawings, for any cluster. Every method blocks. */
public final class DrawingBuilder {
    private final Expressions expressions;
    private final Verifier verifier;
    private final ProjectCode code;
    private final ComponentFinder finder;
    private final CodeAssistant assistant;

    /** For workers on Isobar's own Java, as the sandbox's are. */
    public DrawingBuilder() {
        expressions = new Expressions();
        verifier = new Verifier(expressions);
        code = ProjectCode.ofThisUser(StormLibraries.installed().worker());
        finder = new ComponentFinder(code);
        assistant = new CodeAssistant(expressions, code);
    }

    private DrawingBuilder(DrawingBuilder usual, WorkerJava java) {
        expressions = usual.expressions;
        verifier = usual.verifier;
        code = usual.code.forWorkersOn(java);
        finder = usual.finder;
        assistant = usual.assistant;
    }

    /** A builder that compiles the project's code for another Java, and refuses libraries that are too new for it. */
    public DrawingBuilder forWorkersOn(WorkerJava java) {
        return new DrawingBuilder(this, java);
    }

    /** A builder for a cluster's workers. */
    public DrawingBuilder forWorkersOn(WorkerPlatform workers) {
        return forWorkersOn(new WorkerJava(
                // Workers that are too old for any drawing are refused at the submit.
                Math.max(workers.java(), Compatibility.LEAST_JAVA),
                workers.describeJava() + " If they have a newer one, say so in the cluster's profile."));
    }

    /** A build in a private temporary folder, which closing removes. */
    public record Built(Submission submission, Path folder) implements AutoCloseable {
        @Override
        public void close() throws IOException {
            PathUtils.deleteDirectory(folder);
        }
    }

    /** Runs none of the project's code, and fetches nothing. */
    public CheckedTopology verify(Topology topology, Bindings bindings, WorkerLocation workers) {
        return verify(topology, bindings, workers, LibraryResolver.FetchPolicy.LOCAL_ONLY);
    }

    public CheckedTopology verify(
            Topology topology, Bindings bindings, WorkerLocation workers, LibraryResolver.FetchPolicy fetchPolicy) {
        Catalog catalog = catalog(topology, bindings, fetchPolicy);
        Place pom = new Place.InFile(new ProjectLayout(bindings.project()).pom(), 1);
        CheckedTopology checked = verifier.verify(
                        LibraryCards.typed(ConnectionsFile.attach(topology, bindings.project()), catalog),
                        bindings,
                        workers)
                .plus(catalog.refusals().stream()
                        .map(refusal -> Problem.warning(pom, refusal.message()))
                        .toList());
        try {
            return checked.plus(code.inspect(checked, workers, fetchPolicy).problems());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return checked.plus(
                    List.of(Problem.warning(new Place.Whole(), "The check of the project's code was cancelled")));
        }
    }

    /** The types that a project can use. It runs none of the project's code, and fetches nothing. */
    public Catalog catalog(Path project) {
        return code.catalog(project, LibraryResolver.FetchPolicy.LOCAL_ONLY);
    }

    /** Fetches only if the drawing needs a library's type, and the libraries are not here. */
    private Catalog catalog(Topology topology, Bindings bindings, LibraryResolver.FetchPolicy fetchPolicy) {
        Catalog local = catalog(bindings.project());
        return fetchPolicy == LibraryResolver.FetchPolicy.FETCH
                        && local.unresolved().isPresent()
                        && LibraryCards.areIn(topology)
                ? code.catalog(bindings.project(), fetchPolicy)
                : local;
    }

    /** The drawing with the types that its project's libraries declare. Like a build, it fetches those that it needs. */
    public Topology typed(Topology topology, Bindings bindings) {
        return LibraryCards.areIn(topology)
                ? LibraryCards.typed(topology, catalog(topology, bindings, LibraryResolver.FetchPolicy.FETCH))
                : topology;
    }

    /** The spouts and bolts in a project's sources and libraries. */
    public ComponentFinder finder() {
        return finder;
    }

    /** The project's own sources, scripts and libraries. */
    public ProjectCode code() {
        return code;
    }

    /** Answers what an editor asks about Java files and expressions. */
    public CodeAssistant assistant() {
        return assistant;
    }

    /** Storm's config keys, for completion. */
    public StormConfig stormConfig() {
        return verifier.stormConfig();
    }

    /** As {@link #verify}, but fetches the libraries that declare its types, and throws if the drawing has errors. */
    public CheckedTopology approve(Topology topology, Bindings bindings, WorkerLocation workers)
            throws WorkflowException.HasProblems {
        if (topology.components().stream().anyMatch(GroupEdge::isOne)) {
            throw new WorkflowException.HasProblems(List.of(Problem.error(new Place.Whole(), GroupEdge.DOES_NOT_RUN)));
        }
        CheckedTopology checked = verify(typed(topology, bindings), bindings, workers);
        if (!checked.canRun()) {
            throw new WorkflowException.HasProblems(checked.problems());
        }
        return checked;
    }

    /** The Java of a verified drawing that can run. */
    public GeneratedSource generate(CheckedTopology checked, WorkerLocation workers)
            throws IOException, InterruptedException {
        return compiler().generate(checked, workers);
    }

    /** Builds only the jar, in an empty folder. It runs none of the project's code. */
    public Path pack(CheckedTopology checked, WorkerLocation workers, Path folder)
            throws IOException, InterruptedException {
        return compiler().pack(checked, workers, folder, stage -> {}).jar();
    }

    /** Interrupt the thread to cancel. */
    public Built build(
            CheckedTopology checked,
            WorkerLocation workers,
            Map<String, String> credentials,
            Consumer<Progress> progress)
            throws IOException, InterruptedException {
        return build(checked, workers, credentials, OptionalInt.empty(), progress);
    }

    public Built build(
            CheckedTopology checked,
            WorkerLocation workers,
            Map<String, String> credentials,
            OptionalInt debugPort,
            Consumer<Progress> progress)
            throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("isobar-build");
        try {
            Build build = compiler().build(checked, workers, folder, Progress.stages(progress));
            if (debugPort.isPresent()) {
                build = build.forDebugger(debugPort.getAsInt());
            }
            byte[] thrift = Files.readAllBytes(build.topology());
            return new Built(new Submission(build.name(), build.jar(), thrift, build.config(), credentials), folder);
        } catch (IOException | InterruptedException | RuntimeException e) {
            PathUtils.deleteDirectory(folder);
            throw e;
        }
    }

    public TopologyCompiler compiler() {
        return new TopologyCompiler(expressions, code);
    }
}
