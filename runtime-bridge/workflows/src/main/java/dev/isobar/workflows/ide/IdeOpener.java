package dev.isobar.workflows.ide;

import dev.isobar.api.AtomicFile;
import dev.isobar.api.process.SearchPath;
import dev.isobar.compiler.library.ApiJar;
import dev.isobar.compiler.library.LibraryResolver;
import dev.isobar.compiler.library.Pom;
import dev.isobar.compiler.project.ProjectCode;
import dev.isobar.compiler.skeleton.SharedBases;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.file.ProjectLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * Makes a project one that another IDE can compile, and opens it there. Every method blocks.
 *
 * @param choice the file that keeps the last command. It is the user's and never a project's, so that opening someone
 *     else's project cannot run a program of theirs
 */
public record IdeOpener(ProjectCode code, Path choice, SearchPath path) {
    private static final int WAIT_SECONDS = 2;

    /** The command that opened a project last. Empty until one has. */
    public List<String> lastCommand() throws IOException {
        return Files.exists(choice) ? Files.readAllLines(choice) : List.of();
    }

    /** Writes what an IDE needs: a pom.xml with Storm and Isobar's API, and the base classes of all its drawings. */
    public void prepare(Path project) throws IOException {
        Pom.ensureStorm(project);
        ApiJar.provide(project);
        Files.createDirectories(new ProjectLayout(project).java());
        for (CheckedTopology checked :
                SharedBases.drawingsIn(project, code.catalog(project, LibraryResolver.FetchPolicy.LOCAL_ONLY))) {
            code.refreshBases(checked);
        }
    }

    /**
     * Prepares the project, and runs the command with the project's folder as its last argument. A program that has not
     * failed within a moment is taken to be the IDE, and is left running.
     *
     * @param command an {@link Ide#command} or a program, and then its arguments
     */
    public void open(Path project, List<String> command) throws IOException, InterruptedException {
        List<String> arguments = new ArrayList<>(command);
        arguments.set(0, program(command.get(0)).toString());
        arguments.add(project.toAbsolutePath().normalize().toString());
        prepare(project);
        Process ide = path.applyTo(new ProcessBuilder(arguments))
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        ide.getOutputStream().close();
        if (ide.waitFor(WAIT_SECONDS, TimeUnit.SECONDS) && ide.exitValue() != 0) {
            throw new IOException(arguments.get(0) + " ended with status " + ide.exitValue());
        }
        AtomicFile.writePrivate(choice, String.join("\n", command) + "\n");
    }

    private Path program(String name) throws IOException {
        Optional<Ide> known = Ide.named(name);
        Path program = known.map(ide -> ide.find(path))
                .orElseGet(() -> path.find(name))
                .orElseThrow(() ->
                        new IOException("Cannot find " + known.map(Ide::label).orElse(name)
                                + ". Put its program on the PATH, or give the program's full path"));
        if (program.toString().matches("(?i).*\\.(bat|cmd)")) {
            throw new IOException(
                    program
                            + " is a batch file, which would read the project's path as commands. Give the .exe that it starts");
        }
        return program;
    }
}
