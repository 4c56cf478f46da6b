package dev.isobar.app.cli;

import dev.isobar.app.picture.Offscreen;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "export", description = "Writes a project's topology in another form.")
final class ExportCommand extends Subcommand {
    @Mixin
    ProjectOptions options = new ProjectOptions();

    @Option(names = "--png", paramLabel = "FILE", required = true, description = "A picture of the drawing.")
    Path png = Path.of("");

    @Override
    public Integer call() throws IOException, UsageException {
        Offscreen.writePng(options.mainFile().topology(), options.bindings(), png);
        console().note("Wrote " + png + ".");
        return ExitCode.OK;
    }
}
