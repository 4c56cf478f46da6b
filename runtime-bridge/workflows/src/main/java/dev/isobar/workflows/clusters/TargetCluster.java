package dev.isobar.workflows.clusters;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.NoSuchTopologyException;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.HistoryEvent;
import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.cluster.reading.TopologySummary;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * A cluster to act on.
 *
 * @param key {@link HistoryKey#SANDBOX}, a profile's name, or the address of a Storm UI that has no profile
 */
public record TargetCluster(String key, Cluster cluster) {
    public HistoryKey historyKey(String topology) {
        return new HistoryKey(key, topology);
    }

    public boolean isSandbox() {
        return key.equals(HistoryKey.SANDBOX);
    }

    public boolean hasProfile() {
        return !isSandbox() && !historyKey("").isAtAddress();
    }

    /** The cluster's name for use in a message. */
    public String place() {
        return historyKey("").place();
    }

    /** For a question, such as {@code "trends" on prod (nimbus:6627)}. */
    public String describe(String topology) {
        return "\"" + topology + "\" on "
                + (historyKey(topology).isAtAddress() ? key : key + " (" + cluster.address() + ")");
    }

    /** The topology that has this name, even if it is killed and still draining. */
    public Optional<TopologySummary> listed(String name) throws ClusterException {
        return cluster.topologies().stream()
                .filter(topology -> topology.name().equals(name))
                .findFirst();
    }

    public Optional<TopologySummary> find(String nameOrId) throws ClusterException {
        try {
            return Optional.of(cluster.find(nameOrId));
        } catch (NoSuchTopologyException notRunning) {
            return Optional.empty();
        }
    }

    /** Kills the topology. Returns false if it was already gone. */
    public boolean killUnlessGone(TopologySummary topology, Duration drain) throws ClusterException {
        try {
            cluster.kill(topology, drain);
            return true;
        } catch (NoSuchTopologyException alreadyGone) {
            return false;
        }
    }

    /** Adds an event to the topology's history, for an operation that Isobar has just performed. */
    public void record(History history, TopologySummary topology, HistoryEvent.Kind kind) {
        history.mark(historyKey(topology.name()), HistoryEvent.own(kind, topology.id(), Instant.now()));
    }
}
