package dev.isobar.workflows.deploy;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.NoSuchTopologyException;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.profile.ClusterProfile;
import dev.isobar.cluster.redeploy.Redeploy;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.cluster.submit.SubmissionChange;
import dev.isobar.compiler.ShippedDrawing;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.compiler.jar.ProbeJar;
import dev.isobar.components.probe.protocol.ConfigKeys;
import dev.isobar.engine.deployment.Resumption;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.check.Problem;
import dev.isobar.model.check.StoreSettings;
import dev.isobar.model.edit.ConnectionEdits;
import dev.isobar.workflows.build.DrawingBuilder;
import dev.isobar.workflows.build.ReadinessCheck;
import dev.isobar.workflows.clusters.Clusters;
import dev.isobar.workflows.clusters.TargetCluster;
import dev.isobar.workflows.home.Home;
import dev.isobar.workflows.interaction.Progress;
import dev.isobar.workflows.interaction.WorkflowException;
import dev.isobar.workflows.state.BuildState;
import dev.isobar.workflows.state.EarlierRun;
import dev.isobar.workflows.state.Handover;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The submit and the redeploy. It checks and builds, makes sure that the cluster can run the result and that the state
 * can follow, asks, and only then stops anything. Every method blocks; interrupt the thread to cancel. Each returns
 * empty if the user declines.
 */
public record Submitter(
        Home home, DrawingBuilder builder, Clusters clusters, Credentials credentials, History history) {

    /** A finished build, with the details that its {@link SubmitProposal} shows. */
    private record PreparedBuild(
            DrawingBuilder.Built built,
            Optional<CheckedTopology> drawing,
            List<Problem> warnings,
            List<Path> workerPaths,
            String store) {}

    /**
     * Submits a drawing.
     *
     * @param bindings its overrides win over the profile's parameters, which win over the file's
     * @param timestamped whether to add the time to the name, to run beside earlier submissions
     */
    public Optional<SubmitResult> submit(
            Topology topology,
            Bindings bindings,
            ClusterProfile profile,
            boolean timestamped,
            SubmitProposal.Question question,
            Consumer<Progress> progress)
            throws WorkflowException, InterruptedException {
        progress.accept(Progress.CHECKING);
        CheckedTopology checked =
                builder.approve(clusters.adapt(topology, profile), bindings, WorkerLocation.ELSEWHERE);
        if (checked.lacksStore()) {
            throw new WorkflowException.LacksStore(topology.name(), profile.name());
        }
        Map<String, String> secrets = credentials.of(profile.name(), checked.secretsOnACluster());
        try {
            TargetCluster target = new TargetCluster(profile.name(), clusters.connect(profile));
            target.cluster().checkWritable();
            new ClusterFit(target.cluster().deployer()).check(checked);
            new ReadinessCheck(builder.code(), checked, secrets, Clusters.isOnThisMachine(profile)).ofServers(progress);
            DrawingBuilder forWorkers =
                    builder.forWorkersOn(target.cluster().deployer().workers());
            try (DrawingBuilder.Built built = forWorkers.build(checked, WorkerLocation.ELSEWHERE, secrets, progress)) {
                PreparedBuild prepared = new PreparedBuild(
                        built,
                        Optional.of(checked),
                        checked.problems(),
                        builder.generate(checked, WorkerLocation.ELSEWHERE).workerPaths(),
                        checked.stateStore().map(StoreSettings::sentence).orElse(""));
                return propose(prepared, target, timestamped, question, progress);
            }
        } catch (IOException | ClusterException e) {
            throw WorkflowException.unlessCancelled(e);
        }
    }

    /** Submits a copy of a jar that was built elsewhere, with the probe added. */
    public Optional<SubmitResult> submit(
            Submission foreign,
            TargetCluster target,
            boolean timestamped,
            SubmitProposal.Question question,
            Consumer<Progress> progress)
            throws WorkflowException, InterruptedException {
        try {
            target.cluster().checkWritable();
            Path folder = Files.createTempDirectory("isobar-build");
            Submission copy = new Submission(
                    foreign.name(),
                    folder.resolve(foreign.name() + ".jar"),
                    foreign.topology(),
                    foreign.configJson(),
                    foreign.credentials());
            try (DrawingBuilder.Built built = new DrawingBuilder.Built(copy, folder)) {
                BuildState state = BuildState.of(copy);
                if (state.manifest().isPresent()
                        && state.store().isEmpty()
                        && copy.given().get(ConfigKeys.STATE_DIR).isEmpty()
                        && !target.isSandbox()) {
                    throw new WorkflowException(
                            "The jar of \"%s\" has checkpoints, and was built with no store to keep them in. Set %s in its drawing and export it again, or submit its project."
                                    .formatted(copy.name(), StoreSettings.URL.key()));
                }
                if (new ClusterFit(target.cluster().deployer()).takesProbe(foreign.jar())) {
                    progress.accept(new Progress("Adding the probe", 0.4));
                    ProbeJar.copyWithProbe(foreign.jar(), copy.jar());
                } else {
                    Files.copy(foreign.jar(), copy.jar());
                }
                Optional<CheckedTopology> drawing = ShippedDrawing.in(copy.jar(), copy.name())
                        .map(shipped -> Checker.check(shipped, Bindings.defaults(folder)));
                String store = state.manifest().isPresent() ? "State is kept in " + state.place() + "." : "";
                PreparedBuild prepared = new PreparedBuild(built, drawing, List.of(), List.of(), store);
                return propose(prepared, target, timestamped, question, progress);
            }
        } catch (IOException | ClusterException e) {
            throw WorkflowException.unlessCancelled(e);
        }
    }

    private Optional<SubmitResult> propose(
            PreparedBuild prepared,
            TargetCluster target,
            boolean timestamped,
            SubmitProposal.Question question,
            Consumer<Progress> progress)
            throws WorkflowException, ClusterException, IOException, InterruptedException {
        progress.accept(new Progress("Asking " + target.place(), 0.6));
        Submission built = prepared.built().submission();
        String java = new ClusterFit(target.cluster().deployer()).note(built.jar());
        if (!java.isEmpty()) {
            progress.accept(new Progress(java, 0.6));
        }
        Submission submission = timestamped ? built.withTimestamp(Instant.now()) : built;
        // A timestamped name is used once, and a sandbox's runs end with the sandbox, so their records are temporary.
        RunRecord record = timestamped || target.isSandbox()
                ? new RunRecord(Files.createTempDirectory(prepared.built().folder(), "record"))
                : new RunRecord(home.submits(target.key(), submission.name()));
        RunStarter starter = new RunStarter(target, record, credentials, history);
        Optional<Redeploy> redeploy =
                redeployOf(submission, target.cluster(), prepared.built().folder());
        Handover handover = new Handover(
                redeploy.isPresent() ? Optional.of(EarlierRun.of(redeploy.get().reading())) : record.last(),
                redeploy.isPresent() || timestamped,
                BuildState.of(submission),
                prepared.drawing());
        List<SubmissionChange> changes =
                redeploy.isPresent() ? ConnectionChanges.addedTo(redeploy.get(), submission) : List.of();
        SubmitProposal.Answer answer = question.ask(new SubmitProposal(
                target,
                submission.name(),
                redeploy.map(ready -> new SubmitProposal.Replacing(
                        ready.running(), changes, ready.usualOptions().drain())),
                handover,
                prepared.warnings(),
                prepared.workerPaths(),
                prepared.store(),
                prepared.drawing()
                        .map(drawing -> overridesIn(drawing.topology()))
                        .orElse("")));
        if (answer instanceof SubmitProposal.Beside) {
            return propose(prepared, target, true, question, progress);
        }
        if (!(answer instanceof SubmitProposal.Accept accepted)) {
            return Optional.empty();
        }
        handover.check(accepted.start());
        Resumption resumption = handover.resumption(accepted.start());
        Submission next = Handover.resuming(submission, resumption);
        Redeploy.Outcome outcome = redeploy.isPresent()
                ? starter.replace(redeploy.get(), next, accepted, progress)
                : starter.start(next, accepted.provingTime(), progress);
        List<String> notes = Stream.concat(
                        Stream.of(handover.describe(accepted.start()), prepared.store(), java),
                        prepared.workerPaths().stream()
                                .map(path -> "A path on the workers, not on this computer: " + path))
                .filter(note -> !note.isEmpty())
                .toList();
        return Optional.of(SubmitResult.of(outcome, next, resumption, notes));
    }

    /** A profile serves every project, so an override may have been meant for another's connection of the same name. */
    private static String overridesIn(Topology drawing) {
        return drawing.connections().overrides().sentenceFor(ConnectionEdits.usedIn(drawing));
    }

    private static Optional<Redeploy> redeployOf(Submission submission, Cluster cluster, Path folder)
            throws ClusterException, IOException, InterruptedException {
        try {
            return Optional.of(Redeploy.prepare(cluster, submission, Files.createTempFile(folder, "running", ".jar")));
        } catch (NoSuchTopologyException nameIsFree) {
            return Optional.empty();
        }
    }
}
