package dev.isobar.compiler.export;

import dev.isobar.compiler.jar.TopologyJar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A folder that Isobar fills, where it replaces nothing. */
public final class NewFolder {
    private NewFolder() {}

    /** Refuses a folder with anything in it but hidden files, such as {@code .git}. */
    public static void check(Path folder) throws IOException {
        if (Files.notExists(folder)) {
            return;
        }
        if (!Files.isDirectory(folder)) {
            throw new IOException(folder + " is a file. Name a new or empty folder.");
        }
        try (Stream<Path> files = Files.list(folder)) {
            if (files.anyMatch(file -> !String.valueOf(file.getFileName()).startsWith("."))) {
                throw new IOException(
                        folder + " is not empty, and Isobar replaces none of your files. Name a new or empty folder.");
            }
        }
    }

    /** Copies a draft's files into it. A hidden file that is there already stays as it is. */
    public static void fill(Path folder, Path draft) throws IOException {
        check(folder);
        TopologyJar.visit(draft, (entry, file) -> {
            Path copy = folder.resolve(entry);
            Files.createDirectories(copy.toAbsolutePath().getParent());
            if (!entry.startsWith(".") || Files.notExists(copy)) {
                Files.copy(file, copy);
            }
        });
    }
}
