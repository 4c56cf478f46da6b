package dev.isobar.cluster.rest;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.WorkerRequest;
import dev.isobar.cluster.counting.RecentTopologies;
import dev.isobar.cluster.counting.Seconds;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.UnreachableException;
import dev.isobar.cluster.http.Http;
import dev.isobar.cluster.http.HttpAccess;
import dev.isobar.cluster.logs.Level;
import dev.isobar.cluster.logs.Logs;
import dev.isobar.cluster.logviewer.LogViewers;
import dev.isobar.cluster.overview.ClusterOverview;
import dev.isobar.cluster.reading.SpoutLag;
import dev.isobar.cluster.reading.TimeWindow;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.reading.WorkerSlot;
import dev.isobar.cluster.submit.Deployer;
import dev.isobar.cluster.submit.StormVersion;
import java.net.URI;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A cluster known by the address of its Storm UI. It can be watched and its topologies stopped, but not submitted to. */
public final class RestCluster implements Cluster {
    private static final StormVersion PROFILING_BY_POST = new StormVersion(2, 8, 7);

    private final RecentTopologies<RestTopologyReader> readers = new RecentTopologies<>();
    private final StormUi ui;
    private final RestMachines machines;
    private final LogViewers viewers;
    private final InstantSource clock;
    private volatile @Nullable Map<String, String> clusterConfig;

    /**
     * The Storm UI at an address as a user types it, with no credentials. Makes no request yet.
     *
     * @throws IllegalArgumentException with a sentence for the user, if that is no address
     */
    public static RestCluster at(String address) {
        return new RestCluster(Http.address(address), HttpAccess.anonymous(), InstantSource.system());
    }

    public RestCluster(URI address, HttpAccess access, InstantSource clock) {
        this.ui = new StormUi(address, access);
        this.machines = new RestMachines(ui);
        this.viewers = new LogViewers(machines, access);
        this.clock = clock;
    }

    @Override
    public String address() {
        return ui.address().toString();
    }

    @Override
    public List<TopologySummary> topologies() throws ClusterException {
        return ui.rows("/topology/summary", "topologies")
                .map(UiPages::summary)
                .sorted(Comparator.comparing(TopologySummary::name))
                .toList();
    }

    @Override
    public TopologyReading read(String topologyId, TimeWindow window) throws ClusterException {
        String key = window + " " + topologyId;
        return readers.get(key)
                .orElseGet(() -> readers.put(key, new RestTopologyReader(ui, topologyId, window)))
                .read(this::clusterConfigIfAllowed, clock);
    }

    @Override
    public ClusterOverview overview() throws ClusterException {
        return machines.overview();
    }

    @Override
    public List<SpoutLag> lag(String topologyId) throws ClusterException {
        return UiPages.lag(ui.getFor(topologyId, StormUi.topologyPath(topologyId) + "/lag"));
    }

    @Override
    public Logs logs() {
        return new Logs(viewers);
    }

    @Override
    public void setLogLevel(String topologyId, String logger, Level level, Duration duration) throws ClusterException {
        setLogConfig(topologyId, logger, Map.of("target_level", level.name(), "timeout", Seconds.atLeastOne(duration)));
    }

    /** Storm UI removes a logger that is given no level. */
    @Override
    public void clearLogLevel(String topologyId, String logger) throws ClusterException {
        setLogConfig(topologyId, logger, Map.of("timeout", 0));
    }

    private void setLogConfig(String topologyId, String logger, Map<String, Object> setting) throws ClusterException {
        ui.expect(
                ui.post(topologyId, "logconfig", Map.of("namedLoggerLevels", Map.of(logger, setting))),
                "namedLoggerLevels");
    }

    @Override
    public Deployer deployer() throws ClusterException {
        throw new ClusterException(
                "Storm UI at %s cannot submit or rebalance. Add the cluster's Nimbus hosts to a profile."
                        .formatted(address()));
    }

    @Override
    public void activate(TopologySummary topology) throws ClusterException {
        act(topology, "activate");
    }

    @Override
    public void deactivate(TopologySummary topology) throws ClusterException {
        act(topology, "deactivate");
    }

    @Override
    public void kill(TopologySummary topology, Duration wait) throws ClusterException {
        act(topology, "kill/" + Seconds.of(wait));
    }

    @Override
    public void request(TopologySummary topology, WorkerSlot worker, WorkerRequest request) throws ClusterException {
        String action = "profiling/%s/%s"
                .formatted(
                        request == WorkerRequest.RESTART ? "restartworker" : "dumpjstack",
                        Http.encode(worker.toString()));
        boolean takesGet = StormVersion.parse(ui.get("/cluster/summary", "stormVersion")
                        .path("stormVersion")
                        .asText())
                .filter(version -> version.compareTo(PROFILING_BY_POST) < 0)
                .isPresent();
        ui.expect(
                takesGet
                        ? ui.getFor(topology.id(), StormUi.topologyPath(topology.id()) + "/" + action)
                        : ui.post(topology.id(), action, Map.of()),
                "status");
    }

    private void act(TopologySummary topology, String action) throws ClusterException {
        ui.expect(ui.post(topology.id(), action, Map.of()), "topologyOperation");
    }

    /** A user may be allowed to see a topology and not the cluster's config, which only refines the report interval. */
    private Map<String, String> clusterConfigIfAllowed() {
        Map<String, String> config = clusterConfig;
        if (config == null) {
            try {
                config = machines.clusterConfig();
            } catch (UnreachableException askAgainLater) {
                return Map.of();
            } catch (ClusterException refused) {
                config = Map.of();
            }
            clusterConfig = config;
        }
        return config;
    }
}
