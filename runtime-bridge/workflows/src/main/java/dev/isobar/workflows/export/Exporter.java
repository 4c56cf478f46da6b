package dev.isobar.workflows.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.api.AtomicFile;
import dev.isobar.api.Secrets;
import dev.isobar.compiler.export.MavenExport;
import dev.isobar.compiler.export.StateAdvice;
import dev.isobar.compiler.flux.FluxExport;
import dev.isobar.compiler.generate.GeneratedSource;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.compiler.library.LibraryResolver;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.workflows.build.DrawingBuilder;
import dev.isobar.workflows.interaction.Progress;
import dev.isobar.workflows.interaction.WorkflowException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Writes drawings in forms that run without Isobar. Every method blocks; interrupt the thread to cancel. */
public record Exporter(DrawingBuilder builder, ExportTarget target) {
    public Exporter(DrawingBuilder builder) {
        this(builder, ExportTarget.usual());
    }

    public Exporter forTarget(ExportTarget other) {
        return new Exporter(builder, other);
    }

    /**
     * The result of an export.
     *
     * @param advice how to run it, and what it needs then, a sentence or a command to a line
     */
    public record Exported(CheckedTopology drawing, List<String> advice) {}

    /** The jar that a cluster would get. An earlier file of that name stays until the new one is whole. */
    public Exported jar(Topology topology, Bindings bindings, Path file, Consumer<Progress> progress)
            throws WorkflowException, InterruptedException {
        progress.accept(Progress.CHECKING);
        if (Files.isDirectory(file)) {
            throw new WorkflowException(file + " is a folder. Name the jar to write.");
        }
        CheckedTopology checked = builder.approve(topology, bindings, WorkerLocation.ELSEWHERE);
        try (DrawingBuilder.Built built = forWorkers().build(checked, WorkerLocation.ELSEWHERE, Map.of(), progress)) {
            Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
            AtomicFile.replace(file, draft -> Files.copy(built.submission().jar(), draft));
            GeneratedSource source = builder.generate(checked, WorkerLocation.ELSEWHERE);
            List<String> advice = new ArrayList<>();
            advice.add("Submit it with: storm jar " + file.getFileName() + " " + source.className());
            checked.secretsOnACluster()
                    .forEach(name -> advice.add("It reads the secret " + name + " from " + Secrets.variable(name)));
            StateAdvice.of(checked).ifPresent(advice::add);
            source.workerPaths().forEach(path -> advice.add("A path on the workers: " + path));
            return exported(checked, advice);
        } catch (IOException e) {
            throw WorkflowException.unlessCancelled(e);
        }
    }

    /** A Maven project, in a folder that must be new or empty. */
    public Exported maven(Topology topology, Bindings bindings, Path folder, Consumer<Progress> progress)
            throws WorkflowException, InterruptedException {
        progress.accept(Progress.CHECKING);
        CheckedTopology checked = builder.approve(topology, bindings, WorkerLocation.ELSEWHERE);
        try {
            return exported(
                    checked,
                    MavenExport.write(
                            forWorkers().compiler(), checked, target.storm(), folder, Progress.stages(progress)));
        } catch (IOException e) {
            throw WorkflowException.unlessCancelled(e);
        }
    }

    /** A Flux file. It replaces only a file that an export wrote: any other may be the one that the drawing was imported from. */
    public Exported flux(Topology topology, Bindings bindings, Path file, Consumer<Progress> progress)
            throws WorkflowException, InterruptedException {
        progress.accept(Progress.CHECKING);
        try {
            if (Files.exists(file) && !isAnExport(file)) {
                throw new IOException(
                        file + " exists, and Isobar did not write it. Choose another name, or remove it.");
            }
            CheckedTopology checked = forWorkers()
                    .verify(topology, bindings, WorkerLocation.ELSEWHERE, LibraryResolver.FetchPolicy.FETCH);
            if (FluxExport.needsBuild(checked) && !checked.canRun()) {
                throw new WorkflowException.HasProblems(checked.problems());
            }
            FluxExport.Written written = new FluxExport(checked, forWorkers().compiler(), target.flux())
                    .write(String.valueOf(file.getFileName()), Progress.stages(progress));
            Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
            AtomicFile.write(file, written.text());
            return exported(checked, written.advice());
        } catch (IOException e) {
            throw WorkflowException.unlessCancelled(e);
        }
    }

    private DrawingBuilder forWorkers() {
        return builder.forWorkersOn(target.workerJava());
    }

    private Exported exported(CheckedTopology drawing, List<String> advice) {
        return new Exported(
                drawing,
                Stream.concat(advice.stream(), Stream.of("It is for " + target + "."))
                        .toList());
    }

    private static boolean isAnExport(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            String start = new String(in.readNBytes(FluxExport.FIRST_LINE.length() + 2), UTF_8);
            return start.isEmpty() || start.endsWith(FluxExport.FIRST_LINE);
        }
    }
}
