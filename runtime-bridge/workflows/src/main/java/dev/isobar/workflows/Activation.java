package dev.isobar.workflows;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.Mark;
import dev.isobar.cluster.reading.TopologySummary;

/** Stops a topology's spouts, and lets them emit again. Both block. */
public record Activation(History history) {
    public void activate(Target target, TopologySummary topology) throws ClusterException {
        target.cluster().activate(topology);
        target.mark(history, topology, Mark.Kind.ACTIVATED);
    }

    public void deactivate(Target target, TopologySummary topology) throws ClusterException {
        target.cluster().deactivate(topology);
        target.mark(history, topology, Mark.Kind.DEACTIVATED);
    }
}
