package dev.isobar.app.cli;

import static java.util.Objects.requireNonNull;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.compiler.export.NewFolder;
import dev.isobar.model.flux.FluxFilter;
import dev.isobar.model.flux.FluxSource;
import dev.isobar.workflows.build.DrawingBuilder;
import dev.isobar.workflows.compiled.OpenedTopology;
import dev.isobar.workflows.compiled.RecoveredProject;
import dev.isobar.workflows.compiled.TopologyDescription;
import dev.isobar.workflows.compiled.TopologyOpener;
import dev.isobar.workflows.flux.FluxImporter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description =
                "Makes a project of a Flux file, a jar's main class or a running topology. It replaces no file, and runs code only with --jar.")
final class ImportCommand extends Subcommand {
    @Parameters(
            paramLabel = "FLUX_FILE",
            description =
                    "A topology in Flux's YAML. With --cluster or --ui, a topology's name instead. With --jar, the main class's arguments, after --.")
    List<String> operands = new ArrayList<>();

    @ArgGroup(exclusive = false)
    @Nullable
    JarOptions jar;

    @ArgGroup
    @Nullable
    ClusterOptions cluster;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "DIR",
            description =
                    "The project's folder: a new one or, for Flux, the one that has the code. Without it, a jar's or a cluster's topology is only printed.")
    @Nullable
    Path folder;

    @Option(
            names = "--filter",
            paramLabel = "FILE",
            description = "Properties with the placeholders' values, as for Flux.")
    @Nullable
    Path filter;

    @Option(names = "--resources", paramLabel = "PATH", description = "A jar or folder that holds included resources.")
    List<Path> resources = new ArrayList<>();

    @Override
    public Integer call() throws Exception {
        if (jar != null && cluster != null) {
            throw new UsageException("Give --jar or a cluster, not both.");
        }
        if (jar == null && operands.size() != 1) {
            throw new UsageException(
                    cluster == null ? "Name one FLUX_FILE, or give --jar, --cluster or --ui." : "Name one topology.");
        }
        if (jar == null && cluster == null) {
            return importFlux(Path.of(operands.get(0)));
        }
        if (filter != null || !resources.isEmpty()) {
            throw new UsageException("--filter and --resources are for a Flux file.");
        }
        if (folder != null) {
            NewFolder.check(folder);
        }
        try (OpenedTopology opened = jar != null
                ? jar.open(operands, Map.of(), console)
                : running(requireNonNull(cluster).connect(environment()).cluster())) {
            if (folder == null) {
                console.print(new TopologyDescription(opened.compiled()).text());
                opened.cautions().forEach(console::note);
            } else {
                RecoveredProject recovered = RecoveredProject.of(opened);
                Path written =
                        recovered.write(folder, new DrawingBuilder().code().libraries());
                console.print("Wrote " + written + ". What could not be recovered:");
                recovered.losses().forEach(loss -> console.print("  " + loss));
            }
            return ExitCode.OK;
        }
    }

    private OpenedTopology running(Cluster connected) throws ClusterException, IOException, InterruptedException {
        return TopologyOpener.running(
                connected, connected.read(connected.find(operands.get(0)).id()));
    }

    private int importFlux(Path file) throws Exception {
        if (folder == null) {
            throw new UsageException("Name the project's folder with -o.");
        }
        FluxSource source = new FluxSource(
                file, filter == null ? FluxFilter.NONE : FluxFilter.read(filter), Path.of(""), resources);
        Path project = folder;
        FluxImporter.Report report =
                withWorkflows(workflows -> workflows.fluxImporter().into(project, source));
        console.print(report.text());
        return ExitCode.OK;
    }
}
