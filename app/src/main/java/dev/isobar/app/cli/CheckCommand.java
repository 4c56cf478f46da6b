package dev.isobar.app.cli;

import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.compiler.library.LibraryResolver;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.file.FormatException;
import dev.isobar.model.file.SavedGroups;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.workflows.build.DrawingBuilder;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "check", description = "Prints a project's problems as file:line: message. Exits 1 if any stops a run.")
final class CheckCommand extends Subcommand {
    @Mixin
    ProjectOptions options = new ProjectOptions();

    @Option(names = "--fetch", description = "Fetches the libraries of pom.xml that this machine lacks.")
    boolean fetch;

    @Override
    public Integer call() throws IOException {
        DrawingBuilder builder = new DrawingBuilder();
        boolean canRun = true;
        for (Path path : options.project().topologies()) {
            try {
                TopologyFile file = TopologyFile.read(path);
                CheckedTopology checked = builder.verify(
                        file.topology(),
                        options.bindings(),
                        WorkerLocation.HERE,
                        fetch ? LibraryResolver.FetchPolicy.FETCH : LibraryResolver.FetchPolicy.LOCAL_ONLY);
                console.print(ProjectOptions.describe(file, checked.problems()));
                if (checked.problems().isEmpty()) {
                    console.note(path + " has no problems.");
                }
                canRun &= checked.canRun();
            } catch (FormatException e) {
                console.print(String.valueOf(e.getMessage()));
                canRun = false;
            }
        }
        return exitStatus(areSavedGroupsReadable() && canRun);
    }

    /** Their cards are checked in each use, against the fields that reach it. */
    private boolean areSavedGroupsReadable() throws IOException {
        boolean readable = true;
        for (Path path : SavedGroups.filesIn(options.path)) {
            try {
                TopologyFile.read(path);
            } catch (FormatException e) {
                console.print(String.valueOf(e.getMessage()));
                readable = false;
            }
        }
        return readable;
    }
}
