package dev.isobar.cluster.redeploy;

import static java.util.Objects.requireNonNull;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.NameInUseException;
import dev.isobar.cluster.nimbus.SubmissionDiff;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.reading.TopologySummary;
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

    /** The steps, in order. */
    public enum Step {
        DRAINING,
        SUBMITTING,
        STARTING,
        ROLLING_BACK
    }

    /**
     * How to go about it.
     *
     * @param drain how long the old one's spouts are stopped before its workers are
     * @param timeToStart for every worker to stay up. On stock settings that shows after some 75 s.
     * @param rollBack whether to put the previous one back if the new one does not start
     */
    public record Options(Duration drain, Duration timeToStart, boolean rollBack) {}

    /**
     * How it ended.
     *
     * @param running what is on the cluster now: the new one, or the previous one under a new id
     * @param failure why the new one did not start, in a sentence; absent if it did
     */
    public record Outcome(TopologySummary running, Optional<String> failure, boolean rolledBack) {}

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
        return new Redeploy(cluster, reading, previous, next, SubmissionDiff.between(previous, reading.config(), next));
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

    /** How the new one differs from the running one as that was submitted, so before any rebalance. */
    public List<SubmissionChange> changes() {
        return changes;
    }

    /** Drains for the running topology's message time-out, allows 3 minutes to start, and rolls back. */
    public Options usualOptions() {
        return new Options(running.config().messageTimeout(), Startup.USUAL_LIMIT, true);
    }

    /**
     * Replaces the topology. An interruption while neither version is on the cluster counts as a failure to start, so
     * that cancelling does not leave the cluster without it; a later one only ends the watch.
     */
    public Outcome run(Options options, Consumer<Step> steps, UploadProgress progress)
            throws ClusterException, InterruptedException {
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
            if (!options.rollBack() || e instanceof NameInUseException) {
                throw e;
            }
            String reason = cancelled ? "The redeploy was cancelled." : String.valueOf(e.getMessage());
            return rollBack(reason, Optional.empty(), options, steps, progress);
        }
        steps.accept(Step.STARTING);
        Optional<String> failure = Startup.await(cluster, submitted, options.timeToStart());
        if (failure.isPresent() && options.rollBack()) {
            return rollBack(failure.get(), Optional.of(submitted), options, steps, progress);
        }
        return new Outcome(submitted, failure, false);
    }

    /** On a thread of its own, so that no interrupt leaves the cluster with neither version. */
    private Outcome rollBack(
            String failure,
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
                            .formatted(failure, requireNonNull(e.getCause()).getMessage(), previous.jar()),
                    e);
        }
    }

    private Outcome restore(String failure, Optional<TopologySummary> failed, Options options, UploadProgress progress)
            throws ClusterException, InterruptedException {
        if (failed.isPresent()) {
            cluster.kill(failed.get(), Duration.ZERO);
        }
        cluster.awaitNameFree(next.name(), options.drain().plus(TIME_TO_GO));
        TopologySummary restored = cluster.submit(previous, progress);
        if (running().status() == TopologyStatus.INACTIVE) {
            cluster.deactivate(restored);
        }
        return new Outcome(restored, Optional.of(failure), true);
    }
}
