package dev.isobar.cluster;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.logs.Level;
import dev.isobar.cluster.logs.Logs;
import dev.isobar.cluster.overview.ClusterOverview;
import dev.isobar.cluster.reading.SpoutLag;
import dev.isobar.cluster.reading.TimeWindow;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.reading.WorkerSlot;
import dev.isobar.cluster.submit.Deployer;
import java.time.Duration;
import java.util.List;

/** A cluster that passes every call on to another. An implementation overrides what it changes. */
public interface ForwardingCluster extends Cluster {
    Cluster delegate();

    @Override
    default String address() {
        return delegate().address();
    }

    @Override
    default List<TopologySummary> topologies() throws ClusterException {
        return delegate().topologies();
    }

    @Override
    default TopologyReading read(String topologyId, TimeWindow window) throws ClusterException {
        return delegate().read(topologyId, window);
    }

    @Override
    default ClusterOverview overview() throws ClusterException {
        return delegate().overview();
    }

    @Override
    default List<SpoutLag> lag(String topologyId) throws ClusterException {
        return delegate().lag(topologyId);
    }

    @Override
    default Logs logs() {
        return delegate().logs();
    }

    @Override
    default void clearLogLevel(String topologyId, String logger) throws ClusterException {
        delegate().clearLogLevel(topologyId, logger);
    }

    @Override
    default void setLogLevel(String topologyId, String logger, Level level, Duration duration) throws ClusterException {
        delegate().setLogLevel(topologyId, logger, level, duration);
    }

    @Override
    default Deployer deployer() throws ClusterException {
        return delegate().deployer();
    }

    @Override
    default void activate(TopologySummary topology) throws ClusterException {
        delegate().activate(topology);
    }

    @Override
    default void deactivate(TopologySummary topology) throws ClusterException {
        delegate().deactivate(topology);
    }

    @Override
    default void kill(TopologySummary topology, Duration wait) throws ClusterException {
        delegate().kill(topology, wait);
    }

    @Override
    default void checkWritable() throws ClusterException {
        delegate().checkWritable();
    }

    @Override
    default void request(TopologySummary topology, WorkerSlot worker, WorkerRequest request) throws ClusterException {
        delegate().request(topology, worker, request);
    }
}
