package dev.isobar.workflows.control;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.HistoryEvent;
import dev.isobar.cluster.logs.Level;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.workflows.clusters.TargetCluster;
import dev.isobar.workflows.interaction.Confirmation;
import java.io.IOException;
import java.time.Duration;

/** The changes to a running topology that restart nothing. Every method blocks. */
public record TopologyControl(History history) {
    /** Lets its spouts emit again. */
    public void activate(TargetCluster target, TopologySummary topology) throws ClusterException {
        target.cluster().activate(topology);
        target.record(history, topology, HistoryEvent.Kind.ACTIVATED);
    }

    /** Stops its spouts. Returns false if the user declines. */
    public boolean deactivate(TargetCluster target, TopologySummary topology, Confirmation confirmation)
            throws ClusterException, IOException {
        target.cluster().checkWritable();
        if (!confirmation.to("Deactivate " + target.describe(topology.name()) + "?")) {
            return false;
        }
        target.cluster().deactivate(topology);
        target.record(history, topology, HistoryEvent.Kind.DEACTIVATED);
        return true;
    }

    /** Storm puts the level back after {@code time}. */
    public void setLogLevel(TargetCluster target, TopologySummary topology, String logger, Level level, Duration time)
            throws ClusterException {
        target.cluster().setLogLevel(topology.id(), logger, level, time);
    }
}
