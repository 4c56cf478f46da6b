package dev.isobar.workflows.alerts;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.cluster.live.Poller;
import dev.isobar.cluster.profile.ClusterProfile;
import dev.isobar.cluster.rest.RestCluster;
import dev.isobar.workflows.clusters.Clusters;
import dev.isobar.workflows.sandbox.SandboxOnDemand;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Connects to the cluster that a rule names. It reconnects only when the profile has changed. It never starts the
 * sandbox.
 */
final class ClusterResolver implements Poller.Question<Cluster> {
    private final HistoryKey place;
    private final SandboxOnDemand sandbox;
    private final Clusters clusters;
    private Optional<ClusterProfile> profile = Optional.empty();
    private @Nullable Cluster cluster;

    ClusterResolver(String cluster, SandboxOnDemand sandbox, Clusters clusters) {
        this.place = new HistoryKey(cluster, "");
        this.sandbox = sandbox;
        this.clusters = clusters;
    }

    @Override
    public Cluster ask() throws ClusterException {
        if (place.isInSandbox()) {
            return sandbox.running()
                    .orElseThrow(() -> new ClusterException("The sandbox is not running."))
                    .cluster();
        }
        Optional<ClusterProfile> now = place.isAtAddress()
                ? Optional.empty()
                : Optional.of(clusters.profiles().load(place.cluster()));
        if (cluster == null || !now.equals(profile)) {
            cluster = now.isPresent() ? clusters.connect(now.get()) : RestCluster.at(place.cluster());
            profile = now;
        }
        return cluster;
    }
}
