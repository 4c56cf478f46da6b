package dev.isobar.cluster;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.NoSuchTopologyException;
import dev.isobar.cluster.failure.PollingDeadline;
import dev.isobar.cluster.logs.Level;
import dev.isobar.cluster.logs.Logs;
import dev.isobar.cluster.overview.ClusterOverview;
import dev.isobar.cluster.reading.SpoutLag;
import dev.isobar.cluster.reading.TimeWindow;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.reading.WorkerSlot;
import dev.isobar.cluster.submit.Deployer;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.cluster.submit.UploadProgress;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * A Storm cluster. Every call blocks on the network, with a time-out, and may come from any thread. No connection is
 * held between calls, so there is nothing to close.
 */
public interface Cluster {

    /** Where the cluster is, for messages. */
    String address();

    /** The topologies that Nimbus knows, by name. A killed one stays listed until its wait is over. */
    List<TopologySummary> topologies() throws ClusterException;

    /** The topology with this id or, failing that, with this name. */
    default TopologySummary find(String nameOrId) throws ClusterException {
        List<TopologySummary> all = topologies();
        return Stream.concat(
                        all.stream().filter(topology -> topology.id().equals(nameOrId)),
                        all.stream().filter(topology -> topology.name().equals(nameOrId)))
                .findFirst()
                .orElseThrow(() -> new NoSuchTopologyException(nameOrId, address()));
    }

    /** One topology now, with everything counted since each executor started. */
    default TopologyReading read(String topologyId) throws ClusterException {
        return read(topologyId, TimeWindow.ALL);
    }

    /** One topology now, with counts and latencies over the window. Costs a bounded number of requests. */
    TopologyReading read(String topologyId, TimeWindow window) throws ClusterException;

    /** Nimbus, the supervisors and what runs on them. */
    ClusterOverview overview() throws ClusterException;

    /** How far the topology's Kafka spouts are behind. Empty unless a Storm UI has lag monitoring on. */
    List<SpoutLag> lag(String topologyId) throws ClusterException;

    /** The workers' logs. */
    Logs logs();

    /** Sets a logger's level in every worker, for a while. The root logger is called {@code ROOT}. */
    void setLogLevel(String topologyId, String logger, Level level, Duration duration) throws ClusterException;

    /** Takes a logger out of the topology's log config, where Storm would list it for good. Its level is reset. */
    void clearLogLevel(String topologyId, String logger) throws ClusterException;

    /** What only Nimbus's Thrift port can do. Fails, saying so, if the cluster is known by its Storm UI alone. */
    Deployer deployer() throws ClusterException;

    /**
     * Uploads the jar and starts the topology. Returns once the cluster lists the new id.
     *
     * @throws NameInUseException if a topology of that name is running, or killed and not yet gone
     * @throws InterruptedException if the thread is interrupted during the upload; nothing has been started
     */
    default TopologySummary submit(Submission submission, UploadProgress progress)
            throws ClusterException, InterruptedException {
        return deployer().submit(submission, progress);
    }

    /** Lets the spouts emit again. */
    void activate(TopologySummary topology) throws ClusterException;

    /** Stops the spouts from emitting, and leaves the workers running. */
    void deactivate(TopologySummary topology) throws ClusterException;

    /** Stops the spouts at once and the workers after {@code wait}. Returns before the name is free. */
    void kill(TopologySummary topology, Duration wait) throws ClusterException;

    /** Leaves a request for the worker's supervisor, and returns before that has acted on it. */
    void request(TopologySummary topology, WorkerSlot worker, WorkerRequest request) throws ClusterException;

    /** Fails if the cluster's profile is read-only. It lets a workflow refuse before it builds or asks anything. */
    default void checkWritable() throws ClusterException {}

    /** Returns once no topology has this name, which may be at once. */
    default void awaitNameFree(String name, Duration timeout) throws ClusterException, InterruptedException {
        PollingDeadline deadline = new PollingDeadline(timeout);
        while (topologies().stream().anyMatch(topology -> topology.name().equals(name))) {
            if (!deadline.pause()) {
                throw new ClusterException("The name \"%s\" is still in use on %s after %d s."
                        .formatted(name, address(), timeout.toSeconds()));
            }
        }
    }
}
