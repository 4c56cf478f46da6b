package dev.isobar.workflows.deploy;

import dev.isobar.cluster.failure.Causes;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.HistoryEvent;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.redeploy.Redeploy;
import dev.isobar.cluster.redeploy.Startup;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.engine.deployment.Resumption;
import dev.isobar.engine.deployment.Resumption.Mode;
import dev.isobar.workflows.clusters.TargetCluster;
import dev.isobar.workflows.interaction.Progress;
import dev.isobar.workflows.interaction.WorkflowException;
import dev.isobar.workflows.state.EarlierRun;
import dev.isobar.workflows.state.Handover;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Starts the runs of one topology on one cluster, and keeps its record and its history in step with them. */
record RunStarter(TargetCluster target, RunRecord record, Credentials credentials, History history) {
    /** Submits a topology whose name is not in use. */
    Redeploy.Outcome start(Submission next, Consumer<Progress> progress)
            throws ClusterException, IOException, InterruptedException {
        Optional<String> previous = record.last().flatMap(RunStarter::savepoint);
        TopologySummary submitted = target.cluster().submit(next, Progress.uploads(progress));
        started(submitted, next, previous);
        return new Redeploy.Outcome(submitted, Optional.empty(), false);
    }

    /**
     * Stops the running topology and starts another in its place. If the new one fails to start and {@code how} asks
     * for a rollback, the old build resumes from its savepoint.
     */
    Redeploy.Outcome replace(Redeploy redeploy, Submission next, SubmitProposal.Accept how, Consumer<Progress> progress)
            throws WorkflowException, ClusterException, IOException, InterruptedException {
        TopologySummary before = redeploy.running();
        StoredBuild stored = record.storeBuild(before.id(), StoredBuild.retrieved(redeploy.previous()));
        EarlierRun replaced = EarlierRun.of(redeploy.reading());
        record.update(replaced);
        Submission back = Handover.resuming(
                credentials.restoreAvailable(target.key(), stored, next.credentials()),
                toSavepoint(before.id(), replaced.acked()));
        Redeploy.Outcome outcome;
        try {
            outcome = redeploy.submitting(back, next)
                    .run(
                            new Redeploy.Options(how.drain(), Startup.USUAL_LIMIT, how.rollBack()),
                            step -> progress.accept(Progress.of(step)),
                            Progress.uploads(progress));
        } catch (InterruptedException e) {
            outcome = afterCancel(before, e);
        }
        // Clear the interrupt: the outcome already reports the cancel, and the flag would break writing the record.
        Thread.interrupted();
        if (outcome.rolledBack()) {
            started(outcome.running(), stored, Optional.empty());
        } else {
            started(outcome.running(), next, savepoint(replaced));
        }
        return outcome;
    }

    /** The savepoint that a rollback would return to. A flushed run has none. */
    private static Optional<String> savepoint(EarlierRun run) {
        return Optional.of(run.id()).filter(id -> run.course() != EarlierRun.Completion.FLUSHED);
    }

    static Resumption toSavepoint(String run, boolean expectsState) {
        return new Resumption(Mode.ROLL_BACK, Set.of(), run, expectsState);
    }

    /** {@code previous} is the run that a rollback would return to. */
    void started(TopologySummary run, Submission submission, Optional<String> previous) throws IOException {
        started(run, StoredBuild.of(submission), previous);
    }

    private void started(TopologySummary run, StoredBuild build, Optional<String> previous) throws IOException {
        target.record(history, run, HistoryEvent.Kind.DEPLOYED);
        boolean interrupted = Thread.interrupted();
        try {
            record.storeBuild(run.id(), build);
            record.save(EarlierRun.submitted(run.id(), build.submission()), previous);
        } catch (IOException e) {
            throw new IOException(
                    "%s is on the cluster, but Isobar cannot keep its record in %s, and so cannot roll it back: %s"
                            .formatted(run.id(), record.folder(), Causes.describe(e)),
                    e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private Redeploy.Outcome afterCancel(TopologySummary before, InterruptedException cancel)
            throws WorkflowException, ClusterException, InterruptedException {
        TopologySummary now = target.listed(before.name())
                .filter(listed -> listed.status() != TopologyStatus.KILLED)
                .orElseThrow(() -> new WorkflowException(
                        "Cancelled. %s was killed, and nothing has taken its place.".formatted(before.id()), cancel));
        if (now.id().equals(before.id())) {
            throw cancel;
        }
        return new Redeploy.Outcome(
                now, Optional.of("Cancelled after the submit, before it was seen to start."), false);
    }
}
