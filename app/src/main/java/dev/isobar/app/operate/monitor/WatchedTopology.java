package dev.isobar.app.operate.monitor;

import dev.isobar.app.operate.clusters.NamedCluster;
import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.workflows.clusters.TargetCluster;

/** A topology on a cluster that has answered. */
public record WatchedTopology(NamedCluster site, TopologySummary topology) {
    /** It changes when the cluster's profile does. */
    public Cluster cluster() {
        return site.connection();
    }

    public TargetCluster target() {
        return new TargetCluster(site.key(), cluster());
    }

    /** Whose history it adds to. */
    public HistoryKey historyKey() {
        return new HistoryKey(site.key(), topology.name());
    }

    /** Both names, such as {@code trends on prod}. */
    public String title() {
        return historyKey().title();
    }

    /** Whether it is the same submission, whenever each was listed. */
    public boolean is(WatchedTopology other) {
        return site.equals(other.site) && topology.id().equals(other.topology.id());
    }
}
