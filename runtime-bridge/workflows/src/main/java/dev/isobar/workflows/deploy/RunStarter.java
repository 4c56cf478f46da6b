package dev.isobar.workflows.deploy;

import dev.isobar.cluster.failure.Causes;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.HistoryEvent;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.redeploy.Proof;
import dev.isobar.cluster.redeploy.Proving;
import dev.isobar.cluster.redeploy.Redeploy;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.engine.deployment.Resumption;
import dev.isobar.engine.deployment.Resumption.Mode;
import dev.isobar.workflows.clusters.TargetCluster;
import dev.isobar.workflows.interaction.Progress;
import dev.isobar.workflows.interaction.WorkflowException;
import dev.isobar.workflows.state.EarlierRun;
import dev.isobar.workflows.state.Handover;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts the runs of one topology on one cluster, and keeps its record and its history in step with them. */
record RunStarter(TargetCluster target, RunRecord record, Credentials credentials, History history) {
    private static final Logger LOG = LoggerFactory.getLogger(RunStarter.class);

    /** Submits a topology whose name is not in use. */
    Redeploy.Outcome start(Submission build, Optional<Duration> provingTime, Consumer<Progress> progress)
            throws WorkflowException, ClusterException, IOException, InterruptedException {
        Submission next = credentials.automatic(target.key()).addTo(build);
        Optional<String> previous = record.last().flatMap(RunStarter::savepoint);
        TopologySummary submitted = target.cluster().submit(next, Progress.uploads(progress));
        started(submitted, next, previous);
        return provingTime.isPresent()
                ? prove(submitted, Proving.of(target.cluster(), provingTime.get()), progress)
                : Redeploy.Outcome.staying(submitted, Proof.NONE);
    }

    /** Proves a run that stays on the cluster whatever it shows. An interruption only ends the watch. */
    Redeploy.Outcome prove(TopologySummary run, Proving proving, Consumer<Progress> progress) {
        Proof proof;
        try {
            proof = proving.await(run, step -> progress.accept(Progress.of(step)));
        } catch (InterruptedException e) {
            proof = cancelled(run);
        }
        Redeploy.Outcome outcome = Redeploy.Outcome.staying(run, proof);
        markProof(outcome, run);
        return outcome;
    }

    private static Proof cancelled(TopologySummary run) {
        return Proof.unproven("\"%s\" is unproven: the wait for its proof was cancelled.".formatted(run.name()));
    }

    /** History gets the kind of the result, and never its sentence, which can quote a record. */
    private void markProof(Redeploy.Outcome outcome, TopologySummary run) {
        Proof proof = outcome.proof();
        if (proof.fault().isPresent()) {
            String id = outcome.failedRun().map(TopologySummary::id).orElse("");
            mark(
                    run.name(),
                    HistoryEvent.Kind.DEPLOY_FAILED,
                    id,
                    proof.fault().get().phrase());
        } else if (proof.result() == Proof.Result.PROVEN || proof.result() == Proof.Result.UNPROVEN) {
            // The history adds this to the mark that the run has had since its submit.
            mark(
                    run.name(),
                    HistoryEvent.Kind.DEPLOYED,
                    run.id(),
                    proof.result().name().toLowerCase(Locale.ROOT));
        }
    }

    private void mark(String name, HistoryEvent.Kind kind, String run, String detail) {
        history.mark(target.historyKey(name), new HistoryEvent(Instant.now(), kind, run, detail, true));
    }

    /**
     * Stops the running topology and starts another in its place. If the new one fails and {@code how} asks
     * for a rollback, the old build resumes from its savepoint.
     */
    Redeploy.Outcome replace(
            Redeploy redeploy, Submission build, SubmitProposal.Accept how, Consumer<Progress> progress)
            throws WorkflowException, ClusterException, IOException, InterruptedException {
        Submission next = credentials.automatic(target.key()).addTo(build);
        TopologySummary before = redeploy.running();
        StoredBuild stored = credentials.complete(
                target.key(),
                record.storeBuild(before.id(), StoredBuild.retrieved(redeploy.previous())),
                redeploy.previous());
        EarlierRun replaced = EarlierRun.of(redeploy.reading());
        record.update(replaced);
        Submission back = Handover.resuming(
                credentials.restoreAvailable(target.key(), stored, next.credentials()),
                toSavepoint(before.id(), replaced.acked()));
        Redeploy.Listener listener = new Redeploy.Listener() {
            @Override
            public void onStep(Redeploy.Step step) {
                progress.accept(Progress.of(step));
            }

            /** Recorded before the proof, so that a rollback is possible even if this process does not live to its end. */
            @Override
            public void onSubmitted(TopologySummary run) {
                try {
                    started(run, next, Optional.of(before.id()));
                } catch (IOException e) {
                    // The proof must go on. The record is written again after it, and a failure then is reported.
                    LOG.warn("Cannot record the start of {}", run.id(), e);
                }
            }
        };
        Redeploy.Options options =
                new Redeploy.Options(how.drain(), how.provingTime().orElse(Proof.USUAL_TIME), how.rollBack());
        Redeploy.Outcome outcome;
        try {
            outcome = redeploy.submitting(back, next).run(options, listener, Progress.uploads(progress));
        } catch (InterruptedException e) {
            outcome = afterCancel(before, e);
        }
        // Clear the interrupt: the outcome already reports the cancel, and the flag would break writing the record.
        Thread.interrupted();
        markProof(outcome, outcome.running());
        if (outcome.rolledBack()) {
            rolledBack(outcome.running(), stored, before.id());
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
        target.record(history, run, HistoryEvent.Kind.DEPLOYED);
        save(run, StoredBuild.of(submission), previous);
    }

    /** {@code original} is the run whose build this one has. */
    void rolledBack(TopologySummary run, StoredBuild build, String original) throws IOException {
        mark(run.name(), HistoryEvent.Kind.ROLLED_BACK, run.id(), "to the build of " + original);
        save(run, build, Optional.empty());
    }

    private void save(TopologySummary run, StoredBuild build, Optional<String> previous) throws IOException {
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
        return Redeploy.Outcome.staying(now, cancelled(now));
    }
}
