package dev.isobar.workflows.deploy;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.PollingDeadline;
import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.TopologyWatch;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.redeploy.Proving;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.workflows.clusters.TargetCluster;
import dev.isobar.workflows.interaction.Progress;
import dev.isobar.workflows.interaction.WorkflowException;
import dev.isobar.workflows.state.OpenWindows;
import java.time.Duration;
import java.util.Optional;

/** The run that flushes: it reads nothing, and ends once its windows are closed and written. */
public final class Flush {
    public static final Progress STEP = new Progress("Flushing the open windows", 0.95);

    /** On stock settings, and with no probe, a worker's first report of the end can take two minutes. */
    private static final Duration LONGEST = Duration.ofMinutes(10);

    private Flush() {}

    /** Refuses a build whose flush would never end. */
    public static void check(Submission submission) throws WorkflowException {
        Optional<String> obstacle = OpenWindows.obstacleIn(submission.given());
        if (obstacle.isPresent()) {
            throw new WorkflowException(obstacle.get() + " Nothing was changed.");
        }
    }

    /**
     * Waits for the flushing run to end, and returns its last reading. The run is killed in any case; after a failure,
     * the unwritten windows are still in its checkpoints.
     */
    public static LiveTopology await(TargetCluster target, TopologySummary run)
            throws WorkflowException, ClusterException, InterruptedException {
        try {
            TopologyWatch watch = new TopologyWatch(target.cluster(), run.id());
            PollingDeadline deadline = new PollingDeadline(LONGEST);
            LiveTopology live = watch.refresh();
            while (!live.reading().ended()) {
                if (live.verdict().cause() == Verdict.Cause.CRASH_LOOP) {
                    throw failure("a worker keeps restarting", live);
                }
                if (!deadline.pause()) {
                    throw failure("it was not done after " + LONGEST.toMinutes() + " minutes", live);
                }
                live = watch.refresh();
            }
            return live;
        } finally {
            target.killUnlessGone(run, Duration.ZERO);
        }
    }

    private static WorkflowException failure(String reason, LiveTopology live) {
        return new WorkflowException(
                "The flush of \"%s\" failed: %s.%s What it has not written is still in its state; flush again once that is mended."
                        .formatted(
                                live.reading().summary().name(),
                                reason,
                                Proving.lastError(live).orElse("")));
    }
}
