package dev.isobar.app.monitor;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.NoSuchTopologyException;
import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveTopology;
import java.util.Optional;

/**
 * What is known of a watched topology now.
 *
 * @param live absent until the cluster first answers; after a failure, its last answer
 */
public record Sight(Watched watched, Optional<LiveTopology> live, Optional<ClusterException> failure, Span span) {
    /** Whether the cluster no longer has it. */
    public boolean isGone() {
        return failure.filter(NoSuchTopologyException.class::isInstance).isPresent();
    }

    public Optional<LiveComponent> component(String id) {
        return live.flatMap(topology -> topology.component(id));
    }
}
