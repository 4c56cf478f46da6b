package dev.isobar.compiler.library;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Tells Storm's own files from a library's, for a library that has Storm packed inside it. */
public final class StormEntries {
    private static final Set<String> CONFIG = Set.of("defaults.yaml", "storm.yaml");

    private final Set<String> packages = new HashSet<>();
    private final Set<String> files = new HashSet<>(CONFIG);

    public StormEntries(List<Path> workerLibraries) throws IOException {
        for (Path jar : workerLibraries) {
            if (String.valueOf(jar.getFileName()).startsWith("storm-")) {
                try (ZipFile zip = new ZipFile(jar.toFile())) {
                    for (String name : zip.stream().map(ZipEntry::getName).toList()) {
                        if (name.startsWith("org/apache/storm/") && name.endsWith(".class")) {
                            packages.add(folderOf(name));
                        } else if (!name.startsWith("META-INF/")) {
                            files.add(name);
                        }
                    }
                }
            }
        }
    }

    /**
     * Matches by package, so that another version's classes count too. Connectors such as storm-jdbc have packages of
     * their own.
     */
    public boolean contains(String entry) {
        return files.contains(entry) || packages.contains(folderOf(entry));
    }

    private static String folderOf(String entry) {
        return entry.substring(0, entry.lastIndexOf('/') + 1);
    }
}
