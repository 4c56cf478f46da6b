package dev.isobar.compiler.generate;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** Where a topology's workers will run, which decides what its file paths mean. */
public enum WorkerLocation {
    /** On this machine, as in the sandbox: every path is used as it is. */
    HERE,
    /** On other machines: input files inside the project travel in the jar, and any other path is the workers' own. */
    ELSEWHERE;

    /** The jar entry in which an input file travels, if it does. A link that leads out of the project does not. */
    public Optional<String> jarEntry(Path project, Path file) {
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
