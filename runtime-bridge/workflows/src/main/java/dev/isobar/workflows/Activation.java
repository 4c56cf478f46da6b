package dev.isobar.workflows;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.HistoryEvent;
import dev.isobar.cluster.reading.TopologySummary;

/** Stops a topology's spouts, and lets them emit again. Both block. */
public record Activation(History history) {
    public void activate(TargetCluster target, TopologySummary topology) throws ClusterException {
        target.cluster().activate(topology);
        target.mark(history, topology, HistoryEvent.Kind.ACTIVATED);
    }

    public void deactivate(TargetCluster target, TopologySummary topology) throws ClusterException {
        target.cluster().deactivate(topology);
        target.mark(history, topology, HistoryEvent.Kind.DEACTIVATED);
    }
}
