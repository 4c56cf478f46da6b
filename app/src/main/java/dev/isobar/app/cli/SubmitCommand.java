package dev.isobar.app.cli;

import dev.isobar.app.compiled.Opened;
import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.history.Mark;
import dev.isobar.cluster.profile.ClusterProfile;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.redeploy.Redeploy;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.workflows.Builder;
import dev.isobar.workflows.Progress;
import dev.isobar.workflows.RunException;
import dev.isobar.workflows.Shipment;
import dev.isobar.workflows.StateAtRisk;
import dev.isobar.workflows.Submitter;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "submit", description = "Builds a topology, or takes one from a jar, and submits it to a cluster.")
final class SubmitCommand extends Subcommand {
    @Parameters(
            paramLabel = "PROJECT",
            description =
                    "A project folder or one topology file. With --jar, the main class's arguments instead, after --.")
    List<String> operands = new ArrayList<>();

    @Option(names = "--set", paramLabel = "NAME=VALUE", description = ProjectOptions.SET)
    Map<String, String> overrides = new LinkedHashMap<>();

    @ArgGroup(exclusive = false)
    @Nullable
    JarOptions jar;

    @Option(
            names = "--cluster",
            required = true,
            paramLabel = "NAME",
            description = "A cluster's profile; see isobar cluster.")
    String clusterName = "";

    @Option(
            names = {"--replace", "-y", "--yes"},
            description = "Replaces a running topology of the same name without asking.")
    boolean replace;

    @Option(names = "--timestamp", description = "Adds the time to the name, to run beside earlier submissions.")
    boolean timestamp;

    @Option(names = "--no-rollback", description = "Leaves a replacement that fails to start on the cluster.")
    boolean noRollback;

    @Mixin
    Drain drain = new Drain();

    @Override
    public Integer call() throws Exception {
        if (jar == null ? operands.size() != 1 : !overrides.isEmpty()) {
            throw new UsageException(
                    jar == null
                            ? "Name one PROJECT, or give --jar."
                            : "A jar takes no --set. Put its arguments after --.");
        }
        ClusterProfile profile = ClusterOptions.profile(world(), clusterName);
        Submitter submitter = new Submitter(world().home(), new Builder(), world().clusters(), world().secrets());
        return jar == null ? submitProject(submitter, profile) : submitJar(jar, submitter, profile);
    }

    private int submitProject(Submitter submitter, ClusterProfile profile) throws Exception {
        ProjectOptions options = new ProjectOptions();
        options.path = Path.of(operands.get(0));
        options.overrides = overrides;
        TopologyFile file = options.mainFile();
        Consumer<Progress> steps = console().steps();
        try (Shipment shipment = submitter.prepare(
                file.topology(),
                options.bindings(),
                profile,
                Optional.of(Instant.now()).filter(now -> timestamp),
                steps)) {
            console().note(ProjectOptions.describe(file, shipment.warnings()));
            shipment.workerPaths().forEach(path -> console().note("A path on the workers: " + path));
            return ship(shipment, steps);
        } catch (RunException.HasProblems e) {
            console().note(ProjectOptions.describe(file, e.problems()));
            return ExitCode.SOFTWARE;
        }
    }

    private int submitJar(JarOptions source, Submitter submitter, ClusterProfile profile) throws Exception {
        Cluster cluster = world().clusters().connect(profile);
        Consumer<Progress> steps = console().steps();
        try (Opened opened = source.open(operands, console());
                Shipment shipment = submitter.prepare(
                        timestamp ? opened.toSubmit().withTimestamp(Instant.now()) : opened.toSubmit(),
                        cluster,
                        profile.name(),
                        steps)) {
            opened.cautions().forEach(console()::note);
            return ship(shipment, steps);
        }
    }

    private int ship(Shipment shipment, Consumer<Progress> steps) throws Exception {
        if (shipment.replacing().isPresent()) {
            return replace(shipment, shipment.replacing().get(), steps) ? ExitCode.OK : ExitCode.SOFTWARE;
        }
        TopologySummary submitted = shipment.submit(steps);
        mark(clusterName, submitted, Mark.Kind.DEPLOYED);
        console().print("Submitted " + submitted.id() + " to " + clusterName + ".");
        return ExitCode.OK;
    }

    private boolean replace(Shipment shipment, Redeploy redeploy, Consumer<Progress> steps) throws Exception {
        String both = "\"" + redeploy.running().name() + "\" on " + clusterName + " ("
                + shipment.cluster().address() + ")";
        console()
                .note(both + " is running. "
                        + (redeploy.changes().isEmpty() ? "The new build does not differ." : "The new build differs:"));
        redeploy.changes().forEach(change -> console().note("  " + change));
        console().note(new StateAtRisk(redeploy.runningConfig()).ofEnding());
        if (!replace && !console().confirm("Replace " + both + "?")) {
            console().note("Nothing was changed. Pass --replace to replace it, or --timestamp to run beside it.");
            return false;
        }
        Redeploy.Options how = new Redeploy.Options(
                drain.of(shipment.cluster(), redeploy.running()),
                redeploy.usualOptions().timeToStart(),
                !noRollback);
        // Ctrl+C between the kill and the submit must not leave the cluster without the topology.
        try (Interruption unused = Interruption.ofThisThread(how.drain().plusMinutes(3))) {
            Redeploy.Outcome outcome = shipment.replace(how, steps);
            mark(clusterName, outcome.running(), Mark.Kind.DEPLOYED);
            outcome.failure()
                    .ifPresentOrElse(
                            failure -> console()
                                    .note(failure
                                            + (outcome.rolledBack()
                                                    ? " The previous version is back, as "
                                                    : " It stays on the cluster, as ")
                                            + outcome.running().id() + "."),
                            () -> console()
                                    .print("Submitted " + outcome.running().id() + " to " + clusterName + "."));
            return outcome.failure().isEmpty();
        }
    }
}
