package dev.isobar.app.alerting;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.history.Subject;
import dev.isobar.cluster.live.Poller;
import dev.isobar.cluster.profile.ClusterProfile;
import dev.isobar.cluster.rest.RestCluster;
import dev.isobar.workflows.Clusters;
import dev.isobar.workflows.SandboxOnDemand;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The way to the cluster that a rule names. It connects anew only when the profile has changed. It never starts the sandbox. */
final class Reach implements Poller.Question<Cluster> {
    private final Subject subject;
    private final SandboxOnDemand sandbox;
    private final Clusters clusters;
    private Optional<ClusterProfile> profile = Optional.empty();
    private @Nullable Cluster cluster;

    Reach(Subject subject, SandboxOnDemand sandbox, Clusters clusters) {
        this.subject = subject;
        this.sandbox = sandbox;
        this.clusters = clusters;
    }

    @Override
    public Cluster ask() throws ClusterException {
        if (subject.isInSandbox()) {
            return sandbox.running()
                    .orElseThrow(() -> new ClusterException("The sandbox is not running."))
                    .cluster();
        }
        Optional<ClusterProfile> now = subject.isAtAddress()
                ? Optional.empty()
                : Optional.of(clusters.profiles().load(subject.cluster()));
        if (cluster == null || !now.equals(profile)) {
            cluster = now.isPresent() ? clusters.connect(now.get()) : RestCluster.at(subject.cluster());
            profile = now;
        }
        return cluster;
    }
}
