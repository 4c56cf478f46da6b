package dev.isobar.workflows.deploy;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.NoSuchTopologyException;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.redeploy.Proving;
import dev.isobar.cluster.redeploy.Redeploy;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.engine.deployment.Resumption;
import dev.isobar.workflows.clusters.TargetCluster;
import dev.isobar.workflows.home.Home;
import dev.isobar.workflows.interaction.Progress;
import dev.isobar.workflows.interaction.WorkflowException;
import dev.isobar.workflows.state.BuildState;
import dev.isobar.workflows.state.Handover;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Puts the previous build back, with the state and source positions that it had when it was replaced. */
public record Rollback(Home home, Credentials credentials, History history) {

    /**
     * Finds the previous build and checks that it can run, without changing anything. The last run may have been killed
     * already.
     *
     * @throws WorkflowException if there is no build to go back to
     */
    public Prepared prepare(TargetCluster target, String nameOrId)
            throws WorkflowException, ClusterException, IOException {
        target.cluster().checkWritable();
        Optional<TopologySummary> running = target.find(nameOrId);
        String name = running.map(TopologySummary::name).orElse(nameOrId);
        RunRecord record = new RunRecord(home.submits(target.key(), name));
        String id = previousOf(record, running.map(TopologySummary::id), target.describe(name));
        StoredBuild stored = record.build(id, name)
                .orElseThrow(() -> new WorkflowException(
                        "Isobar does not have the build of %s, which was submitted from elsewhere. Submit that version again."
                                .formatted(id)));
        Submission submission = credentials.restore(target.key(), stored);
        target.cluster().deployer().check(submission);
        Duration drain = running.isPresent()
                ? target.cluster().read(running.get().id()).config().messageTimeout()
                : Duration.ZERO;
        return new Prepared(new RunStarter(target, record, credentials, history), running, id, submission, drain);
    }

    /** The id of the run before the last, if the record is of the one that is running. */
    static String previousOf(RunRecord record, Optional<String> running, String topology)
            throws WorkflowException, IOException {
        String last = record.last()
                .orElseThrow(() -> new WorkflowException(
                        "Isobar has no earlier build of %s: nothing of that name was submitted from here."
                                .formatted(topology)))
                .id();
        if (running.filter(id -> !id.equals(last)).isPresent()) {
            throw new WorkflowException(
                    "%s runs as %s, but the last run that Isobar knows is %s, so it does not know the build before. Roll back from where that was submitted."
                            .formatted(topology, running.get(), last));
        }
        return record.previous()
                .orElseThrow(() -> new WorkflowException(
                        "There is no earlier build of %s to go back to. A first submit has none, and a rollback or a flush leaves none."
                                .formatted(topology)));
    }

    /** A rollback that is ready to run once the user confirms. */
    public static final class Prepared {
        private final RunStarter starter;
        private final Optional<TopologySummary> running;
        private final String savepoint;
        private final Submission submission;
        private final Duration usualDrain;

        private Prepared(
                RunStarter starter,
                Optional<TopologySummary> running,
                String savepoint,
                Submission submission,
                Duration usualDrain) {
            this.starter = starter;
            this.running = running;
            this.savepoint = savepoint;
            this.submission = submission;
            this.usualDrain = usualDrain;
        }

        public String name() {
            return submission.name();
        }

        public Duration usualDrain() {
            return usualDrain;
        }

        /** What the rollback would do, for the confirmation. */
        public String consequence() {
            BuildState build = BuildState.of(submission);
            String state = build.manifest().isPresent()
                    ? ", with the state and source positions that it had when it was replaced. It reads again what has come since, and overwrites the rows of keyed sinks. Rows that were only added stay."
                    : build.uncarried().isEmpty()
                            ? ". It has no savepoint."
                            : ". It was built by Isobar 0.1.0, so it starts with no state.";
            return running.map(now -> now.id() + " is killed. ").orElse("") + "The build of " + savepoint
                    + " runs again" + state;
        }

        /**
         * A rollback that is cancelled or refused after the kill can be repeated. A build that fails its proof stays on
         * the cluster, and the result says why.
         */
        public SubmitResult run(Duration drain, Duration provingTime, Consumer<Progress> progress)
                throws ClusterException, IOException, InterruptedException {
            TargetCluster target = starter.target();
            Cluster cluster = target.cluster();
            Proving proving = Proving.of(cluster, provingTime);
            if (running.isPresent()) {
                try {
                    proving = Proving.inPlaceOf(running.get(), cluster, provingTime);
                } catch (NoSuchTopologyException goneMeanwhile) {
                    // It was draining when the rollback was prepared.
                }
                progress.accept(Progress.of(Redeploy.Step.DRAINING));
                target.killUnlessGone(running.get(), drain);
                cluster.awaitNameFree(name(), drain.plus(Redeploy.TIME_TO_GO));
            }
            Resumption resumption = RunStarter.toSavepoint(savepoint, true);
            TopologySummary restored =
                    cluster.submit(Handover.resuming(submission, resumption), Progress.uploads(progress));
            starter.rolledBack(restored, StoredBuild.of(submission), savepoint);
            return SubmitResult.of(
                    starter.prove(restored, proving, progress),
                    submission,
                    resumption,
                    List.of("It is the build of " + savepoint + "."));
        }
    }
}
