package dev.isobar.app.cli;

import dev.isobar.compiler.library.LibraryResolver;
import dev.isobar.compiler.project.ProjectCode;
import dev.isobar.model.catalog.Catalog;
import dev.isobar.model.file.Project;
import dev.isobar.workflows.build.DrawingBuilder;
import dev.isobar.workflows.home.ShippedLibraries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

@Command(name = "library", description = "Lists the libraries that come with Isobar, or adds a library to a project.")
final class LibraryCommand extends Subcommand {
    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "LIBRARY",
            description = "The name of one that comes with Isobar, a jar, or group:artifact:version.")
    @Nullable
    String library;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "PROJECT",
            description = "A project folder or one topology file. By default, the current folder.")
    Path project = Path.of("");

    @Override
    public Integer call() throws IOException {
        ShippedLibraries shipped = ShippedLibraries.ofLauncher();
        if (library == null) {
            shipped.names().forEach(console::print);
            return ExitCode.OK;
        }
        // A new project has no topology yet.
        Path folder = Files.isDirectory(project)
                ? project.toAbsolutePath().normalize()
                : Project.at(project).folder();
        ProjectCode code = new DrawingBuilder().code();
        shipped.add(library, folder, code.libraries());
        console.note("Added " + library + " to " + folder.resolve("pom.xml") + ".");
        Catalog catalog = code.catalog(folder, LibraryResolver.FetchPolicy.LOCAL_ONLY);
        catalog.added()
                .forEach(type ->
                        console.print(type.about().id() + "  " + type.about().summary()));
        catalog.refusals().forEach(refusal -> console.note(refusal.message()));
        return exitStatus(catalog.refusals().isEmpty());
    }
}
