package dev.isobar.app.cli;

import static java.util.Objects.requireNonNull;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.doctor.Sizing;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.submit.Rebalance;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.workflows.Workflows;
import dev.isobar.workflows.clusters.TargetCluster;
import dev.isobar.workflows.clusters.TopologyNames;
import dev.isobar.workflows.control.Rebalancing;
import dev.isobar.workflows.deploy.SubmitProposal;
import dev.isobar.workflows.deploy.SubmitResult;
import dev.isobar.workflows.deploy.Submitter;
import dev.isobar.workflows.doctor.DoctorDrawings;
import dev.isobar.workflows.interaction.WorkflowException;
import dev.isobar.workflows.state.StartMode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code doctor --apply} does to the cluster and to the project, and the options for it. */
final class SizingOptions {
    @Option(
            names = "--project",
            paramLabel = "PROJECT",
            description = "With --apply: the drawing to update, and to redeploy where a bolt has too few tasks.")
    @Nullable
    Path project;

    @Option(names = "--set", paramLabel = "NAME=VALUE", description = "Sets a parameter for that redeploy.")
    Map<String, String> overrides = new LinkedHashMap<>();

    @Mixin
    ConsoleConfirmation confirmation = new ConsoleConfirmation();

    @Mixin
    DrainOption drain = new DrainOption();

    @Mixin
    ProvingOption proving = new ProvingOption();

    /** The topology afterwards, and the executors that were changed. */
    record Resized(TopologySummary running, Map<String, Integer> executors) {}

    /** Checks up front that the sizing can be applied, so that the user does not wait for a diagnosis in vain. */
    void check(Cluster cluster, TopologySummary topology) throws ClusterException, IOException, UsageException {
        cluster.checkWritable();
        cluster.deployer();
        if (project != null) {
            TopologyFile file = drawing().mainFile();
            if (!TopologyNames.isNameOf(file.topology(), topology.name())) {
                throw new UsageException("%s is not the drawing of \"%s\".".formatted(file.path(), topology.name()));
            }
        }
    }

    /** Rebalances or redeploys. Returns empty if nothing was changed, after printing why. */
    Optional<Resized> apply(
            Sizing sizing, TargetCluster target, TopologySummary topology, Workflows workflows, Console console)
            throws Exception {
        Optional<Resized> resized;
        if (sizing.takesRedeploy() && project != null) {
            resized = redeploy(sizing.changes(), target, workflows.submitter(), console);
        } else {
            if (sizing.takesRedeploy()) {
                console.note(sizing.lackOfTasks()
                        + " Only a redeploy adds tasks: pass --project, or raise them in its code.");
            }
            resized = sizing.changesWithinTasks().isEmpty()
                    ? Optional.empty()
                    : rebalance(sizing.changesWithinTasks(), target, topology, workflows.rebalancing(), console);
        }
        if (resized.isPresent() && project != null) {
            TopologyFile file = drawing().mainFile();
            TopologyFile.write(DoctorDrawings.resize(resized.get().executors()).apply(file.topology()), file.path());
            console.note("Updated " + file.path());
        }
        return resized;
    }

    private Optional<Resized> rebalance(
            Map<String, Integer> executors,
            TargetCluster target,
            TopologySummary topology,
            Rebalancing rebalancing,
            Console console)
            throws Exception {
        Rebalance request = new Rebalance(OptionalInt.empty(), executors, drain.of(target.cluster(), topology));
        Optional<Rebalance.Result> result =
                rebalancing.run(target, topology, request, confirmation.on(console), console.steps());
        result.filter(assigned -> !assigned.asRequested())
                .ifPresent(assigned -> console.note(Rebalancing.describe(request, assigned)));
        return result.filter(Rebalance.Result::asRequested).map(assigned -> new Resized(topology, executors));
    }

    private Optional<Resized> redeploy(
            Map<String, Integer> executors, TargetCluster target, Submitter submitter, Console console)
            throws Exception {
        TopologyFile file = drawing().mainFile();
        try (SubmitPrompt prompt =
                new SubmitPrompt(console, StartMode.CARRY, drain, proving, true, confirmation.on(console))) {
            Optional<SubmitResult> submitted = submitter.submit(
                    DoctorDrawings.resize(executors).apply(file.topology()),
                    drawing().bindings(),
                    ClusterOptions.profile(console.environment(), target.key()),
                    false,
                    proposal -> {
                        if (proposal.replacing().isEmpty()) {
                            console.note(target.describe(proposal.name()) + " is no longer running.");
                            return new SubmitProposal.Decline();
                        }
                        return prompt.ask(proposal);
                    },
                    console.steps());
            submitted.map(SubmitResult::summary).ifPresent(console::note);
            return submitted
                    .filter(done -> done.failure().isEmpty())
                    .map(done -> new Resized(done.running(), executors));
        } catch (WorkflowException.HasProblems e) {
            console.note(ProjectOptions.describe(file, e.problems()));
            return Optional.empty();
        }
    }

    private ProjectOptions drawing() {
        ProjectOptions options = new ProjectOptions();
        options.path = requireNonNull(project);
        options.overrides = overrides;
        return options;
    }
}
