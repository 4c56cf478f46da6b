package dev.isobar.cluster.redeploy;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.Causes;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.PollingDeadline;
import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.TopologyWatch;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.cluster.reading.TopologySummary;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Watches a topology that has just been submitted, until it has proven itself, has failed, or can show no more. */
public final class Proving {
    private static final Duration INTERVAL = Duration.ofSeconds(1);

    /** The probe's reports tell their age from the second reading on. */
    private static final Duration TIME_TO_JUDGE = Duration.ofSeconds(3);

    private final Cluster cluster;
    private final Duration time;
    private final Optional<BuildEvidence> previousBuild;

    private Proving(Cluster cluster, Duration time, Optional<BuildEvidence> previousBuild) {
        this.cluster = cluster;
        this.time = time;
        this.previousBuild = previousBuild;
    }

    /** For a build that replaces none. {@code time} is how long it must process records; zero asks only that it start. */
    public static Proving of(Cluster cluster, Duration time) {
        return new Proving(cluster, time, Optional.empty());
    }

    /** Looks at the topology that is about to be replaced, so that a fault which it has is not blamed on the next. */
    public static Proving inPlaceOf(TopologySummary running, Cluster cluster, Duration time)
            throws ClusterException, InterruptedException {
        TopologyWatch watch = new TopologyWatch(cluster, running.id());
        PollingDeadline deadline = new PollingDeadline(TIME_TO_JUDGE, INTERVAL.dividedBy(2));
        LiveTopology live = watch.refresh();
        while (live.reading().config().hasProbe() && isUndecided(live.verdict()) && deadline.pause()) {
            live = watch.refresh();
        }
        return new Proving(cluster, time, Optional.of(BuildEvidence.of(live)));
    }

    private static boolean isUndecided(Verdict verdict) {
        return verdict.state() == Verdict.State.UNKNOWN || verdict.state() == Verdict.State.STARTING;
    }

    /** Changes nothing on the cluster, and outlasts a cluster that cannot be reached for a while. */
    public Proof await(TopologySummary topology, Consumer<Redeploy.Step> steps) throws InterruptedException {
        steps.accept(Redeploy.Step.STARTING);
        TopologyWatch watch = new TopologyWatch(cluster, topology.id());
        WorkerExits exits = new WorkerExits(cluster.logs(), topology.id());
        ProofTracker tracker = new ProofTracker(topology.name(), time, previousBuild);
        long began = System.nanoTime();
        while (true) {
            BuildEvidence now;
            try {
                now = BuildEvidence.of(watch.refresh());
            } catch (ClusterException e) {
                now = BuildEvidence.unreadable(e);
            }
            Duration elapsed = Duration.ofNanos(System.nanoTime() - began);
            // Workers also halt when somebody kills or rebalances their topology.
            Optional<WorkerExits.Exit> exit =
                    now.verdict().state() == Verdict.State.PAUSED ? Optional.empty() : exits.poll(elapsed);
            boolean hadBegun = tracker.hasBegun();
            Optional<Proof> proof = tracker.update(now, elapsed);
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            if (exit.isPresent()) {
                return tracker.failed(exit.get().fault(), exit.get().sentence());
            }
            if (proof.isPresent()) {
                return proof.get();
            }
            if (tracker.hasBegun() && !hadBegun && !time.isZero()) {
                steps.accept(Redeploy.Step.PROVING);
            }
            Thread.sleep(INTERVAL.toMillis());
        }
    }

    /** The newest error of any component, as a sentence with a leading space. */
    public static Optional<String> lastError(LiveTopology live) {
        return live.reading().components().stream()
                .flatMap(component -> component.lastError().stream().map(error -> Map.entry(component.id(), error)))
                .max(Map.Entry.comparingByValue(Comparator.comparing(ReportedError::time)))
                .map(last -> " \"%s\" reported: %s."
                        .formatted(
                                last.getKey(), Causes.firstLine(last.getValue().headline())));
    }
}
