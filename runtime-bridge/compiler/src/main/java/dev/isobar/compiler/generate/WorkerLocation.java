package dev.isobar.compiler.generate;

import dev.isobar.components.file.FileSet;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Where a topology's workers will run, which decides what its file paths mean. */
public enum WorkerLocation {
    /** On this machine, as in the sandbox: every path is used as it is. */
    HERE,
    /** On other machines: input files inside the project travel in the jar, and any other path is the workers' own. */
    ELSEWHERE;

    /**
     * What travels in the jar for one input.
     *
     * @param location its entry, or a wildcard for the entries of a folder
     * @param files by entry
     */
    public record Shipped(String location, Map<String, Path> files) {}

    /** For a file, a folder or a wildcard. The files of a folder travel all or not at all. */
    public Optional<Shipped> shipped(Path project, Path input) {
        FileSet set = this == HERE ? null : FileSet.of(input).orElse(null);
        if (set == null) {
            return jarEntry(project, input).map(entry -> new Shipped(entry, Map.of(entry, input)));
        }
        Path folder = Path.of(set.folder().location());
        String root = jarEntry(project, folder)
                .map(entry -> entry.endsWith("/") ? entry : entry + "/")
                .orElse(null);
        if (root == null) {
            return Optional.empty();
        }
        try {
            Map<String, Path> files = new TreeMap<>();
            set.names().forEach(name -> files.put(root + name, folder.resolve(name)));
            return Optional.of(new Shipped(root + set.pattern(), files))
                    .filter(all -> files.values().stream()
                            .allMatch(file -> jarEntry(project, file).isPresent()));
        } catch (IOException notOnThisMachine) {
            return Optional.empty();
        }
    }

    /** The jar entry in which an input file travels, if it does. A link that leads out of the project does not. */
    private Optional<String> jarEntry(Path project, Path file) {
        if (this == HERE) {
            return Optional.empty();
        }
        try {
            Path root = project.toRealPath();
            return Optional.of(file.toRealPath())
                    .filter(real -> real.startsWith(root))
                    .map(real -> "input/" + root.relativize(real).toString().replace(File.separatorChar, '/'));
        } catch (IOException notOnThisMachine) {
            return Optional.empty();
        }
    }
}
