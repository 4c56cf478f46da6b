package dev.isobar.app.cli;

import dev.isobar.app.canvas.offscreen.Offscreen;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.file.LibraryCards;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.workflows.build.DrawingBuilder;
import dev.isobar.workflows.export.ExportTarget;
import dev.isobar.workflows.export.Exporter;
import dev.isobar.workflows.interaction.WorkflowException;
import java.nio.file.Path;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "export", description = "Writes a project's topology in another form.")
final class ExportCommand extends Subcommand {
    @Mixin
    ProjectOptions options = new ProjectOptions();

    @ArgGroup(multiplicity = "1")
    Form form = new Form();

    @Option(
            names = "--storm",
            paramLabel = "VERSION",
            description = "The Storm that will run it, such as 3.1.0. By default, the sandbox's.")
    @Nullable
    String storm;

    @Option(
            names = "--worker-java",
            paramLabel = "RELEASE",
            description = "The Java release of the workers. By default, 17 for Storm 2 and 25 for Storm 3.")
    @Nullable
    Integer workerJava;

    /** Exactly one of these is given. */
    static final class Form {
        @Option(names = "--maven", paramLabel = "DIR", description = "A Maven project, in a new or empty folder.")
        @Nullable
        Path maven;

        @Option(names = "--jar", paramLabel = "FILE", description = "The deployable jar, for storm jar.")
        @Nullable
        Path jar;

        @Option(
                names = "--flux",
                paramLabel = "FILE",
                description = "A Flux file. For built-in components it names classes in the jar.")
        @Nullable
        Path flux;

        @Option(names = "--png", paramLabel = "FILE", description = "A picture of the drawing.")
        @Nullable
        Path png;
    }

    @Override
    public Integer call() throws Exception {
        ExportTarget target = UsageException.ifRefused(() -> ExportTarget.of(
                storm == null ? ExportTarget.usual().storm() : storm,
                workerJava == null ? OptionalInt.empty() : OptionalInt.of(workerJava)));
        TopologyFile file = options.mainFile();
        Topology topology = file.topology();
        Bindings bindings = options.bindings();
        try {
            Exporter exporter = new Exporter(new DrawingBuilder(), target);
            if (form.maven != null) {
                report(file, form.maven, exporter.maven(topology, bindings, form.maven, console.steps()));
            }
            if (form.jar != null) {
                report(file, form.jar, exporter.jar(topology, bindings, form.jar, console.steps()));
            }
            if (form.flux != null) {
                report(file, form.flux, exporter.flux(topology, bindings, form.flux, console.steps()));
            }
            if (form.png != null) {
                Offscreen.writePng(
                        LibraryCards.typed(topology, exporter.builder().catalog(bindings.project())),
                        bindings,
                        form.png);
                console.note("Wrote " + form.png + ".");
            }
            return ExitCode.OK;
        } catch (WorkflowException.HasProblems e) {
            console.note(ProjectOptions.describe(file, e.problems()));
            return ExitCode.SOFTWARE;
        }
    }

    private void report(TopologyFile file, Path written, Exporter.Exported exported) {
        console.note(ProjectOptions.describe(file, exported.drawing().problems()));
        console.note("Wrote " + written + ".");
        exported.advice().forEach(console::note);
    }
}
