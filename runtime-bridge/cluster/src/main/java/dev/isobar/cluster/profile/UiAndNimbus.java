package dev.isobar.cluster.profile;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.WorkerRequest;
import dev.isobar.cluster.counting.RecentTopologies;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.NoSuchTopologyException;
import dev.isobar.cluster.failure.UnreachableException;
import dev.isobar.cluster.logs.Level;
import dev.isobar.cluster.logs.Logs;
import dev.isobar.cluster.nimbus.NimbusCluster;
import dev.isobar.cluster.overview.ClusterOverview;
import dev.isobar.cluster.reading.Chains;
import dev.isobar.cluster.reading.RegroupedWires;
import dev.isobar.cluster.reading.SpoutLag;
import dev.isobar.cluster.reading.TimeWindow;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.reading.WireReading;
import dev.isobar.cluster.reading.WorkerSlot;
import dev.isobar.cluster.rest.RestCluster;
import dev.isobar.cluster.submit.Deployer;
import java.time.Duration;
import java.util.List;

/** A cluster that is watched through Storm UI, or through Nimbus while that fails, and operated through Nimbus. */
final class UiAndNimbus implements Cluster {
    /** A Storm UI that times out must not slow every poll. */
    private static final Duration UI_BACK_OFF = Duration.ofSeconds(30);

    private interface Query<T> {
        T of(Cluster source) throws ClusterException;
    }

    private final RecentTopologies<List<WireReading>> exactWires = new RecentTopologies<>();
    private final RestCluster ui;
    private final NimbusCluster nimbus;
    private volatile long uiRetryNanos = System.nanoTime();

    UiAndNimbus(RestCluster ui, NimbusCluster nimbus) {
        this.ui = ui;
        this.nimbus = nimbus;
    }

    @Override
    public String address() {
        return ui.address();
    }

    @Override
    public List<TopologySummary> topologies() throws ClusterException {
        return either(Cluster::topologies);
    }

    @Override
    public TopologyReading read(String topologyId, TimeWindow window) throws ClusterException {
        TopologyReading reading = either(source -> source.read(topologyId, window));
        List<WireReading> wires =
                exactWires.get(topologyId).orElseGet(() -> exactWires.put(topologyId, wiresFromNimbus(topologyId)));
        return wires.isEmpty()
                ? reading
                : new TopologyReading(
                        reading.summary(),
                        reading.takenAt(),
                        reading.config(),
                        reading.components(),
                        RegroupedWires.of(reading.config())
                                .asDrawn(Chains.of(reading.config()).drawn(wires)),
                        reading.workers());
    }

    @Override
    public ClusterOverview overview() throws ClusterException {
        return either(Cluster::overview);
    }

    @Override
    public List<SpoutLag> lag(String topologyId) throws ClusterException {
        return ui.lag(topologyId);
    }

    @Override
    public Logs logs() {
        // The log viewers are found through whichever of the two answers.
        return isUiDown() ? nimbus.logs() : ui.logs();
    }

    @Override
    public void clearLogLevel(String topologyId, String logger) throws ClusterException {
        nimbus.clearLogLevel(topologyId, logger);
    }

    @Override
    public void setLogLevel(String topologyId, String logger, Level level, Duration duration) throws ClusterException {
        nimbus.setLogLevel(topologyId, logger, level, duration);
    }

    @Override
    public Deployer deployer() {
        return nimbus.deployer();
    }

    @Override
    public void activate(TopologySummary topology) throws ClusterException {
        nimbus.activate(topology);
    }

    @Override
    public void deactivate(TopologySummary topology) throws ClusterException {
        nimbus.deactivate(topology);
    }

    @Override
    public void kill(TopologySummary topology, Duration wait) throws ClusterException {
        nimbus.kill(topology, wait);
    }

    @Override
    public void request(TopologySummary topology, WorkerSlot worker, WorkerRequest request) throws ClusterException {
        nimbus.request(topology, worker, request);
    }

    /** Only Nimbus knows a grouping's fields. It is asked once, so that watching does not depend on it. */
    private List<WireReading> wiresFromNimbus(String topologyId) {
        try {
            return nimbus.wires(topologyId);
        } catch (ClusterException outOfReach) {
            return List.of();
        }
    }

    private boolean isUiDown() {
        return System.nanoTime() - uiRetryNanos < 0;
    }

    private <T> T either(Query<T> query) throws ClusterException {
        if (isUiDown()) {
            try {
                return query.of(nimbus);
            } catch (UnreachableException tryBothAgain) {
                uiRetryNanos = System.nanoTime();
            }
        }
        try {
            return query.of(ui);
        } catch (NoSuchTopologyException e) {
            throw e;
        } catch (ClusterException ofUi) {
            try {
                T answer = query.of(nimbus);
                uiRetryNanos = System.nanoTime() + UI_BACK_OFF.toNanos();
                return answer;
            } catch (UnreachableException ofNimbus) {
                throw new UnreachableException(ofUi.getMessage() + " " + ofNimbus.getMessage(), ofUi);
            }
        }
    }
}
