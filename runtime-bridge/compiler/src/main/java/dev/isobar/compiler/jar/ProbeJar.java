package dev.isobar.compiler.jar;

import dev.isobar.components.probe.Probe;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;

/** Adds the probe to a jar that was built elsewhere. Submitting a jar that has the probe switches it on. */
public final class ProbeJar {
    private static final String FOLDER = Probe.class.getPackageName().replace('.', '/') + "/";

    private ProbeJar() {}

    /**
     * Writes {@code copy}, which must not exist. A probe that is already in the jar stays, since it matches that jar's
     * engine.
     */
    public static void copyWithProbe(Path jar, Path copy) throws IOException {
        Files.copy(jar, copy);
        copy.toFile().setWritable(true);
        try (FileSystem zip = FileSystems.newFileSystem(copy)) {
            if (Files.notExists(zip.getPath(FOLDER))) {

                TopologyJar.visitBuiltIns((entry, file) -> {
                    if (entry.startsWith(FOLDER)) {
                        Files.createDirectories(zip.getPath(entry).getParent());
                        Files.copy(file, zip.getPath(entry));
                    }
                });
            }
        }
    }
}
