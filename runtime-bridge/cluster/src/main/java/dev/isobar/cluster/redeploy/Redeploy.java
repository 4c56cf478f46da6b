package dev.isobar.cluster.redeploy;

import static java.util.Objects.requireNonNull;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.NameInUseException;
import dev.isobar.cluster.failure.PollingDeadline;
import dev.isobar.cluster.failure.UnconfirmedSubmitException;
import dev.isobar.cluster.failure.UnreachableException;
import dev.isobar.cluster.nimbus.SubmissionDiff;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.reading.WorkerReading;
import dev.isobar.cluster.submit.Deployer;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.cluster.submit.SubmissionChange;
import dev.isobar.cluster.submit.UploadProgress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;

/** The replacement of a running topology: {@link #prepare} it, show its {@link #changes}, and {@link #run} it. */
public final class Redeploy {
    /** How long after its drain a killed topology's name may take to be free. */
    public static final Duration TIME_TO_GO = Duration.ofMinutes(2);

    private static final Duration TIME_TO_LAUNCH = Duration.ofSeconds(30);

    /** The steps, in order. */
    public enum Step {
        DRAINING,
        SUBMITTING,
        STARTING,
        PROVING,
        ROLLING_BACK
    }

    /**
     * How to go about it.
     *
     * @param drain how long the old one's spouts are stopped before its workers are
     * @param provingTime how long the new one must process records; zero asks only that it start
     * @param rollBack whether to put the previous one back if the new one fails
     */
    public record Options(Duration drain, Duration provingTime, boolean rollBack) {}

    /** Follows a redeploy, on its thread. */
    public interface Listener {
        void onStep(Step step);

        /** The new build is on the cluster, and has yet to prove itself. */
        default void onSubmitted(TopologySummary run) {}
    }

    /**
     * How it ended.
     *
     * @param running what is on the cluster now: the new one, or the previous one under a new id
     * @param failedRun the new one, if it was submitted and then failed
     */
    public record Outcome(
            TopologySummary running, Proof proof, Optional<TopologySummary> failedRun, boolean rolledBack) {
        /** The outcome in which the new one is left on the cluster. */
        public static Outcome staying(TopologySummary run, Proof proof) {
            return new Outcome(run, proof, proof.fault().map(any -> run), false);
        }
    }

    private final Cluster cluster;
    private final TopologyReading running;
    private final Submission previous;
    private final Submission next;
    private final List<SubmissionChange> changes;

    private Redeploy(
            Cluster cluster,
            TopologyReading running,
            Submission previous,
            Submission next,
            List<SubmissionChange> changes) {
        this.cluster = cluster;
        this.running = running;
        this.previous = previous;
        this.next = next;
        this.changes = changes;
    }

    /**
     * Checks that the cluster can run the submission, and saves the running topology of that name. Stops nothing.
     *
     * @param previousJar where to save the running jar; the caller deletes it afterwards
     * @throws NoSuchTopologyException if nothing runs under that name, so that a plain submit will do
     */
    public static Redeploy prepare(Cluster cluster, Submission next, Path previousJar)
            throws ClusterException, InterruptedException {
        Deployer deployer = cluster.deployer();
        deployer.check(next);
        TopologySummary running = cluster.find(next.name());
        // Storm does not give credentials back, so a roll-back gets the new ones.
        Submission previous = deployer.retrieve(running, previousJar).withCredentials(next.credentials());
        TopologyReading reading = cluster.read(running.id());
        return new Redeploy(cluster, reading, previous, next, SubmissionDiff.between(previous, reading, next));
    }

    /** The same replacement, with these as what is put back and what is started. */
    public Redeploy submitting(Submission toRestore, Submission toStart) {
        return new Redeploy(cluster, running, toRestore, toStart, changes);
    }

    /** What the running topology was submitted as. */
    public Submission previous() {
        return previous;
    }

    /** The topology that will be stopped. */
    public TopologySummary running() {
        return running.summary();
    }

    public TopologyReading reading() {
        return running;
    }

    /** How the new one differs from the running one, with the rebalances that it undoes. */
    public List<SubmissionChange> changes() {
        return changes;
    }

    /** Drains for the running topology's message time-out, proves for the usual time, and rolls back. */
    public Options usualOptions() {
        return new Options(running.config().messageTimeout(), Proof.USUAL_TIME, true);
    }

    /**
     * Replaces the topology. An interruption while neither version is on the cluster counts as a failure, so
     * that cancelling does not leave the cluster without it; a later one only ends the watch.
     */
    public Outcome run(Options options, Listener listener, UploadProgress progress)
            throws ClusterException, InterruptedException {
        Consumer<Step> steps = listener::onStep;
        if (options.rollBack()) {
            checkPrevious();
        }
        Proving proving = Proving.inPlaceOf(running(), cluster, options.provingTime());
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        steps.accept(Step.DRAINING);
        cluster.kill(running(), options.drain());
        TopologySummary submitted;
        try {
            cluster.awaitNameFree(next.name(), options.drain().plus(TIME_TO_GO));
            steps.accept(Step.SUBMITTING);
            submitted = cluster.submit(next, progress);
        } catch (ClusterException | InterruptedException e) {
            boolean cancelled = Thread.interrupted() || e instanceof InterruptedException;
            if (!options.rollBack() || e instanceof NameInUseException || e instanceof UnconfirmedSubmitException) {
                throw e;
            }
            String reason = cancelled ? "The redeploy was cancelled." : String.valueOf(e.getMessage());
            return rollBack(Proof.notSubmitted(reason), Optional.empty(), options, steps, progress);
        }
        listener.onSubmitted(submitted);
        Proof proof = proving.await(submitted, steps);
        return proof.result() == Proof.Result.FAILED && options.rollBack()
                ? rollBack(proof, Optional.of(submitted), options, steps, progress)
                : Outcome.staying(submitted, proof);
    }

    /** Before the kill, since a rollback that is refused afterwards would leave the cluster with neither version. */
    private void checkPrevious() throws ClusterException {
        try {
            cluster.deployer().check(previous);
        } catch (UnreachableException e) {
            throw e;
        } catch (ClusterException e) {
            throw new ClusterException(
                    "Nothing was changed, because the running build could not be put back. %s Or redeploy with no rollback."
                            .formatted(e.getMessage()),
                    e);
        }
    }

    /** On a thread of its own, so that no interrupt leaves the cluster with neither version. */
    private Outcome rollBack(
            Proof failure,
            Optional<TopologySummary> failed,
            Options options,
            Consumer<Step> steps,
            UploadProgress progress)
            throws ClusterException {
        steps.accept(Step.ROLLING_BACK);
        CompletableFuture<Outcome> outcome = new CompletableFuture<>();
        Runnable restoring = () -> {
            try {
                outcome.complete(restore(failure, failed, options, progress));
            } catch (ClusterException | InterruptedException | RuntimeException e) {
                outcome.completeExceptionally(e);
            }
        };
        new Thread(restoring, "isobar-roll-back").start();
        try {
            return outcome.join();
        } catch (CompletionException e) {
            throw new ClusterException(
                    "%s Putting the previous version back failed too. %s Its jar is %s."
                            .formatted(
                                    failure.sentence(),
                                    requireNonNull(e.getCause()).getMessage(),
                                    previous.jar()),
                    e);
        }
    }

    private Outcome restore(Proof failure, Optional<TopologySummary> failed, Options options, UploadProgress progress)
            throws ClusterException, InterruptedException {
        if (failed.isPresent()) {
            awaitLaunched(failed.get());
            cluster.kill(failed.get(), Duration.ZERO);
        }
        cluster.awaitNameFree(next.name(), options.drain().plus(TIME_TO_GO));
        Submission back = failed.flatMap(any -> failure.fault())
                .map(fault -> fault.recordIn(previous))
                .orElse(previous);
        TopologySummary restored = cluster.submit(back, progress);
        if (running().status() == TopologyStatus.INACTIVE) {
            cluster.deactivate(restored);
        }
        return new Outcome(restored, failure, failed, true);
    }

    /**
     * One worker can fail while another supervisor still downloads the jar, and a kill at that moment halts a 2.8.3
     * supervisor.
     */
    private void awaitLaunched(TopologySummary run) throws InterruptedException {
        PollingDeadline deadline = new PollingDeadline(TIME_TO_LAUNCH);
        try {
            for (WorkerReading worker : cluster.read(run.id()).workers()) {
                while (worker.uptime().isEmpty()
                        && cluster.logs().launchId(run.id(), worker.worker()).isEmpty()) {
                    if (!deadline.pause()) {
                        return;
                    }
                }
            }
        } catch (ClusterException cannotTell) {
            // Getting the previous build back matters more.
        }
    }
}
