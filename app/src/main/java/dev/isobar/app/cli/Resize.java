package dev.isobar.app.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.doctor.Sizing;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.profile.ClusterProfile;
import dev.isobar.cluster.reading.TopologyConfig;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.redeploy.Redeploy;
import dev.isobar.cluster.submit.Rebalance;
import dev.isobar.compiler.TopologyCompiler;
import dev.isobar.model.Topology;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.workflows.Builder;
import dev.isobar.workflows.Designs;
import dev.isobar.workflows.Progress;
import dev.isobar.workflows.RunException;
import dev.isobar.workflows.Shipment;
import dev.isobar.workflows.StateAtRisk;
import dev.isobar.workflows.Submitter;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code doctor --apply} does to the cluster and to the project, and the options for it. */
final class Resize {
    @Option(
            names = "--project",
            paramLabel = "PROJECT",
            description = "With --apply: the drawing to update, and to redeploy where a bolt has too few tasks.")
    @Nullable
    Path project;

    @Option(names = "--set", paramLabel = "NAME=VALUE", description = "Sets a parameter for that redeploy.")
    Map<String, String> overrides = new LinkedHashMap<>();

    @Mixin
    Consent consent = new Consent();

    @Mixin
    Drain drain = new Drain();

    /** The topology afterwards, and the executors that were changed. */
    record Done(TopologySummary running, Map<String, Integer> executors) {}

    /** Refuses before the watch what could only fail after it. */
    void check(Cluster cluster, TopologySummary topology) throws ClusterException, IOException, UsageException {
        cluster.deployer();
        if (project != null) {
            TopologyFile file = drawing().mainFile();
            if (!TopologyCompiler.stormName(file.topology().name()).equals(topology.name())) {
                throw new UsageException("%s is not the drawing of \"%s\".".formatted(file.path(), topology.name()));
            }
        }
    }

    /** Empty if nothing was changed, for a reason that has been printed. */
    Optional<Done> to(Sizing sizing, Cluster cluster, TopologySummary topology, ClusterOptions site, Console console)
            throws Exception {
        String both = "\"" + topology.name() + "\" on " + site.describe(cluster);
        Optional<Done> done;
        if (sizing.takesRedeploy() && project != null) {
            done = redeploy(
                    sizing.changes(),
                    ClusterOptions.profile(console.world(), requireNonNull(site.name)),
                    both,
                    console);
        } else {
            if (sizing.takesRedeploy()) {
                console.note(sizing.lackOfTasks()
                        + " Only a redeploy adds tasks: pass --project, or raise them in its code.");
            }
            done = sizing.changesWithinTasks().isEmpty()
                    ? Optional.empty()
                    : rebalance(sizing.changesWithinTasks(), cluster, topology, both, console);
        }
        if (done.isPresent() && project != null) {
            TopologyFile file = drawing().mainFile();
            TopologyFile.write(Designs.resize(done.get().executors()).apply(file.topology()), file.path());
            console.note("Updated " + file.path());
        }
        return done;
    }

    private Optional<Done> rebalance(
            Map<String, Integer> executors, Cluster cluster, TopologySummary topology, String both, Console console)
            throws Exception {
        TopologyConfig config = cluster.read(topology.id()).config();
        if (!consent.to(
                "Rebalance %s to %s? %s".formatted(both, spell(executors), new StateAtRisk(config).ofRebalance()),
                console)) {
            return Optional.empty();
        }
        Duration wait = drain.of(cluster, topology);
        console.note("Draining for " + Durations.spell(wait) + ", then waiting for the new assignment");
        Rebalance.Result result =
                cluster.deployer().rebalance(topology, new Rebalance(OptionalInt.empty(), executors, wait));
        if (!result.asRequested()) {
            console.note("Nimbus has assigned " + spell(result.executors()) + ", which is not what was asked for.");
            return Optional.empty();
        }
        return Optional.of(new Done(topology, executors));
    }

    private Optional<Done> redeploy(
            Map<String, Integer> executors, ClusterProfile profile, String both, Console console) throws Exception {
        Surroundings world = console.world();
        TopologyFile file = drawing().mainFile();
        Topology resized = Designs.resize(executors).apply(file.topology());
        Consumer<Progress> steps = console.steps();
        try (Shipment shipment = new Submitter(world.home(), new Builder(), world.clusters(), world.secrets())
                .prepare(resized, drawing().bindings(), profile, Optional.empty(), steps)) {
            Redeploy redeploy =
                    shipment.replacing().orElseThrow(() -> new ClusterException(both + " is no longer running."));
            redeploy.changes().forEach(change -> console.note("  " + change));
            if (!consent.to(
                    "Redeploy %s with these changes? %s"
                            .formatted(both, new StateAtRisk(redeploy.runningConfig()).ofEnding()),
                    console)) {
                return Optional.empty();
            }
            Duration wait = drain.of(shipment.cluster(), redeploy.running());
            // Ctrl+C between the kill and the submit must not leave the cluster without the topology.
            try (Interruption unused = Interruption.ofThisThread(wait.plusMinutes(3))) {
                Redeploy.Outcome outcome = shipment.replace(
                        new Redeploy.Options(wait, redeploy.usualOptions().timeToStart(), true), steps);
                outcome.failure()
                        .ifPresent(failure -> console.note(failure + " The previous version is back, as "
                                + outcome.running().id() + "."));
                return outcome.failure().isPresent()
                        ? Optional.empty()
                        : Optional.of(new Done(outcome.running(), executors));
            }
        } catch (RunException.HasProblems e) {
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

    private static String spell(Map<String, Integer> executors) {
        return executors.entrySet().stream()
                .map(bolt -> bolt.getKey() + " ×" + bolt.getValue())
                .collect(joining(", "));
    }
}
