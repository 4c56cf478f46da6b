package dev.isobar.app.monitor;

import dev.isobar.app.clusters.NamedCluster;
import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.history.Subject;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.workflows.Target;

/** A topology on a cluster that has answered. */
public record Watched(NamedCluster site, TopologySummary topology) {
    /** It changes when the cluster's profile does. */
    public Cluster cluster() {
        return site.connection();
    }

    public Target target() {
        return new Target(site.key(), cluster());
    }

    /** Whose history it adds to. */
    public Subject subject() {
        return new Subject(site.key(), topology.name());
    }

    /** Both names, such as {@code trends on prod}. */
    public String title() {
        return subject().title();
    }

    /** Whether it is the same submission, whenever each was listed. */
    public boolean is(Watched other) {
        return site.equals(other.site) && topology.id().equals(other.topology.id());
    }
}
