package dev.isobar.compiler.export;

import dev.isobar.compiler.jar.TopologyJar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Writes into a new or empty folder, and never replaces a file. */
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

    /** Copies the files of {@code staging} into the folder. An existing hidden file is kept. */
    public static void fill(Path folder, Path staging) throws IOException {
        check(folder);
        TopologyJar.visit(staging, (entry, file) -> {
            Path copy = folder.resolve(entry);
            Files.createDirectories(copy.toAbsolutePath().getParent());
            if (!entry.startsWith(".") || Files.notExists(copy)) {
                Files.copy(file, copy);
            }
        });
    }
}
