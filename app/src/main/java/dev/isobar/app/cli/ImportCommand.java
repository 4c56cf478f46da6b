package dev.isobar.app.cli;

import dev.isobar.app.canvas.diagram.Diagram;
import dev.isobar.app.run.Builder;
import dev.isobar.app.run.FluxImporter;
import dev.isobar.model.flux.Filter;
import dev.isobar.model.flux.FluxSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description = "Makes a Flux file into a project's topology. Runs nothing, and replaces no file.")
final class ImportCommand extends Subcommand {
    @Parameters(paramLabel = "FLUX_FILE", description = "A topology in Flux's YAML.")
    Path file = Path.of("");

    @Option(
            names = {"-o", "--output"},
            paramLabel = "DIR",
            required = true,
            description = "The project's folder: a new one, or the one that has the code.")
    Path folder = Path.of("");

    @Option(
            names = "--filter",
            paramLabel = "FILE",
            description = "Properties with the placeholders' values, as for Flux.")
    @Nullable
    Path filter;

    @Option(names = "--resources", paramLabel = "PATH", description = "A jar or folder that holds included resources.")
    List<Path> resources = new ArrayList<>();

    @Override
    public Integer call() throws IOException {
        FluxSource source =
                new FluxSource(file, filter == null ? Filter.NONE : Filter.read(filter), Path.of(""), resources);
        FluxImporter.Report report =
                new FluxImporter(new Builder(), world().secrets(), Diagram.LAYOUT).into(folder, source);
        console().print(report.text());
        return ExitCode.OK;
    }
}
