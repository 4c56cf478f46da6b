package dev.isobar.cluster.profile;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.ForwardingCluster;
import dev.isobar.cluster.WorkerRequest;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.logs.Level;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.reading.WorkerSlot;
import dev.isobar.cluster.submit.Deployer;
import dev.isobar.cluster.submit.Rebalance;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.cluster.submit.UploadProgress;
import dev.isobar.cluster.submit.WorkerPlatform;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/** The cluster of a read-only profile. Whatever would change it is refused before any request is made. */
record ReadOnlyCluster(String profile, Cluster delegate) implements ForwardingCluster {
    @Override
    public void checkWritable() throws ClusterException {
        throw refusal();
    }

    @Override
    public void clearLogLevel(String topologyId, String logger) throws ClusterException {
        throw refusal();
    }

    @Override
    public void setLogLevel(String topologyId, String logger, Level level, Duration duration) throws ClusterException {
        throw refusal();
    }

    @Override
    public void activate(TopologySummary topology) throws ClusterException {
        throw refusal();
    }

    @Override
    public void deactivate(TopologySummary topology) throws ClusterException {
        throw refusal();
    }

    @Override
    public void kill(TopologySummary topology, Duration wait) throws ClusterException {
        throw refusal();
    }

    @Override
    public void request(TopologySummary topology, WorkerSlot worker, WorkerRequest request) throws ClusterException {
        throw refusal();
    }

    @Override
    public Deployer deployer() throws ClusterException {
        Deployer deployer = delegate.deployer();
        return new Deployer() {
            @Override
            public WorkerPlatform workers() throws ClusterException {
                return deployer.workers();
            }

            @Override
            public boolean choosesWorkerCount() throws ClusterException {
                return deployer.choosesWorkerCount();
            }

            @Override
            public Submission retrieve(TopologySummary topology, Path jar)
                    throws ClusterException, InterruptedException {
                return deployer.retrieve(topology, jar);
            }

            @Override
            public void check(Submission submission) throws ClusterException {
                throw refusal();
            }

            @Override
            public TopologySummary submit(Submission submission, UploadProgress progress) throws ClusterException {
                throw refusal();
            }

            @Override
            public void uploadCredentials(TopologySummary topology, Map<String, String> credentials)
                    throws ClusterException {
                throw refusal();
            }

            @Override
            public Rebalance.Result rebalance(TopologySummary topology, Rebalance request) throws ClusterException {
                throw refusal();
            }
        };
    }

    private ClusterException refusal() {
        return new ClusterException(
                "The profile \"%s\" is read-only, so Isobar changes nothing on its cluster.".formatted(profile));
    }
}
