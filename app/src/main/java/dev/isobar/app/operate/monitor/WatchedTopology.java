package dev.isobar.app.operate.monitor;

import dev.isobar.app.operate.clusters.NamedCluster;
import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.workflows.clusters.TargetCluster;

/** A topology on a cluster that has answered. */
public record WatchedTopology(NamedCluster cluster, TopologySummary topology) {
    /** The current connection, which is replaced when the cluster's profile changes. */
    public Cluster connection() {
        return cluster.connection();
    }

    public TargetCluster target() {
        return new TargetCluster(cluster.key(), connection());
    }

    /** The key of this topology's history. */
    public HistoryKey historyKey() {
        return new HistoryKey(cluster.key(), topology.name());
    }

    /** Both names, such as {@code trends on prod}. */
    public String title() {
        return historyKey().title();
    }

    /** Whether both have the same cluster and topology id. Unlike {@code equals}, it ignores uptime and status. */
    public boolean is(WatchedTopology other) {
        return cluster.equals(other.cluster) && topology.id().equals(other.topology.id());
    }
}
