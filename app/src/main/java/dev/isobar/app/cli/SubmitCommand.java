package dev.isobar.app.cli;

import dev.isobar.app.run.Builder;
import dev.isobar.app.run.Progress;
import dev.isobar.app.run.RunException;
import dev.isobar.app.run.Shipment;
import dev.isobar.app.run.StateAtRisk;
import dev.isobar.app.run.Submitter;
import dev.isobar.cluster.history.Mark;
import dev.isobar.cluster.profile.ClusterProfile;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.redeploy.Redeploy;
import dev.isobar.model.file.TopologyFile;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "submit", description = "Builds a topology and submits it to a cluster.")
final class SubmitCommand extends Subcommand {
    @Mixin
    ProjectOptions options = new ProjectOptions();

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
        ClusterProfile profile = ClusterOptions.profile(world(), clusterName);
        TopologyFile file = options.mainFile();
        Submitter submitter = new Submitter(world().home(), new Builder(), world().clusters(), world().secrets());
        Consumer<Progress> steps = console().steps();
        try (Shipment shipment = submitter.prepare(
                file.topology(),
                options.bindings(),
                profile,
                Optional.of(Instant.now()).filter(now -> timestamp),
                steps)) {
            console().note(ProjectOptions.describe(file, shipment.drawing().problems()));
            shipment.workerPaths().forEach(path -> console().note("A path on the workers: " + path));
            if (shipment.replacing().isPresent()) {
                return replace(shipment, shipment.replacing().get(), steps) ? ExitCode.OK : ExitCode.SOFTWARE;
            }
            TopologySummary submitted = shipment.submit(steps);
            mark(clusterName, submitted, Mark.Kind.DEPLOYED);
            console().print("Submitted " + submitted.id() + " to " + clusterName + ".");
            return ExitCode.OK;
        } catch (RunException.HasProblems e) {
            console().note(ProjectOptions.describe(file, e.problems()));
            return ExitCode.SOFTWARE;
        }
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
