package dev.isobar.workflows;

import dev.isobar.api.AtomicFile;
import dev.isobar.api.Secrets;
import dev.isobar.compiler.export.MavenExport;
import dev.isobar.compiler.export.StateAdvice;
import dev.isobar.compiler.generate.GeneratedSource;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Writes drawings in forms that run without Isobar. Every method blocks; interrupt the thread to cancel. */
public record Exporter(DrawingBuilder builder) {
    /**
     * What an export left behind.
     *
     * @param advice how to run it, and what it needs then, a sentence or a command to a line
     */
    public record Exported(CheckedTopology drawing, List<String> advice) {}

    /** The jar that a cluster would get. An earlier file of that name stays until the new one is whole. */
    public Exported jar(Topology topology, Bindings bindings, Path file, Consumer<Progress> progress)
            throws RunException, InterruptedException {
        progress.accept(new Progress("Checking", 0));
        if (Files.isDirectory(file)) {
            throw new RunException(file + " is a folder. Name the jar to write.", null);
        }
        CheckedTopology checked = builder.approve(topology, bindings, WorkerLocation.ELSEWHERE);
        try (DrawingBuilder.Built built = builder.build(checked, WorkerLocation.ELSEWHERE, Map.of(), progress)) {
            Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
            AtomicFile.replace(file, draft -> Files.copy(built.submission().jar(), draft));
            GeneratedSource source = builder.generate(checked, WorkerLocation.ELSEWHERE);
            List<String> advice = new ArrayList<>();
            advice.add("Submit it with: storm jar " + file.getFileName() + " " + source.className());
            checked.secretsOnACluster()
                    .forEach(name -> advice.add("It reads the secret " + name + " from " + Secrets.variable(name)));
            StateAdvice.of(checked).ifPresent(advice::add);
            source.workerPaths().forEach(path -> advice.add("A path on the workers: " + path));
            return new Exported(checked, advice);
        } catch (IOException e) {
            throw RunException.unlessCancelled(e);
        }
    }

    /** A Maven project, in a folder that must be new or empty. */
    public Exported maven(Topology topology, Bindings bindings, Path folder, Consumer<Progress> progress)
            throws RunException, InterruptedException {
        progress.accept(new Progress("Checking", 0));
        CheckedTopology checked = builder.approve(topology, bindings, WorkerLocation.ELSEWHERE);
        try {
            return new Exported(
                    checked,
                    MavenExport.write(
                            builder.compiler(), checked, folder, stage -> progress.accept(Progress.of(stage))));
        } catch (IOException e) {
            throw RunException.unlessCancelled(e);
        }
    }
}
