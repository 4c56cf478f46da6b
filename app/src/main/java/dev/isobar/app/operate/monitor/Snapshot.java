package dev.isobar.app.operate.monitor;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.NoSuchTopologyException;
import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.live.LiveTopology;
import java.util.Optional;

/**
 * What is known of a watched topology, now or at a moment of its history.
 *
 * @param watched in the past, the run of that time
 * @param live absent until the cluster first answers; after a failure, the counts of its last answer
 * @param isPast whether it comes from history. Operations must not be based on such a snapshot
 */
public record Snapshot(
        WatchedTopology watched,
        Optional<LiveTopology> live,
        Optional<ClusterException> failure,
        TimeSpan span,
        boolean isPast) {
    /** A snapshot of the present. */
    public Snapshot(
            WatchedTopology watched, Optional<LiveTopology> live, Optional<ClusterException> failure, TimeSpan span) {
        this(watched, live, failure, span, false);
    }

    /** Absent until the first poll is over. */
    public Optional<Verdict> verdict() {
        return failure.map(Verdict::of).or(() -> live.map(LiveTopology::verdict));
    }

    /** Whether the cluster no longer has the topology. */
    public boolean isGone() {
        return failure.filter(NoSuchTopologyException.class::isInstance).isPresent();
    }

    /** A sentence that says which period the numbers cover. */
    String meaning() {
        return isPast ? "Rates and counts of that moment. The charts end there." : span.meaning();
    }
}
