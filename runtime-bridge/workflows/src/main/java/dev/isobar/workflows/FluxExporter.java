package dev.isobar.workflows;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.api.AtomicFile;
import dev.isobar.compiler.flux.FluxExport;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.compiler.library.LibraryResolver;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Writes a drawing as a Flux file. It blocks; interrupt the thread to cancel. */
public record FluxExporter(DrawingBuilder builder) {
    /** It replaces only a file that an export wrote, lest that be the one that the drawing came from. */
    public Exporter.Exported write(Topology topology, Bindings bindings, Path file, Consumer<Progress> progress)
            throws RunException, InterruptedException {
        progress.accept(new Progress("Checking", 0));
        try {
            if (Files.exists(file) && !isAnExport(file)) {
                throw new IOException(
                        file + " exists, and Isobar did not write it. Choose another name, or remove it.");
            }
            CheckedTopology checked =
                    builder.verify(topology, bindings, WorkerLocation.ELSEWHERE, LibraryResolver.Reach.FETCH);
            if (FluxExport.needsBuild(checked) && !checked.canRun()) {
                throw new RunException.HasProblems(checked.problems());
            }
            FluxExport.Written written = new FluxExport(checked, builder.compiler(), builder.code())
                    .write(String.valueOf(file.getFileName()), stage -> progress.accept(Progress.of(stage)));
            Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
            AtomicFile.write(file, written.text());
            return new Exporter.Exported(checked, written.advice());
        } catch (IOException e) {
            throw RunException.unlessCancelled(e);
        }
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
