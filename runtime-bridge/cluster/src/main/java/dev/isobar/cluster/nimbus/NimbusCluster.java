package dev.isobar.cluster.nimbus;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.WorkerRequest;
import dev.isobar.cluster.counting.ChainReadings;
import dev.isobar.cluster.counting.Configs;
import dev.isobar.cluster.counting.RecentTopologies;
import dev.isobar.cluster.counting.Seconds;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.http.HostMap;
import dev.isobar.cluster.http.HttpAccess;
import dev.isobar.cluster.logs.Level;
import dev.isobar.cluster.logs.LogSource;
import dev.isobar.cluster.logs.Logs;
import dev.isobar.cluster.logviewer.LogViewers;
import dev.isobar.cluster.logviewer.ViewerDirectory;
import dev.isobar.cluster.overview.ClusterOverview;
import dev.isobar.cluster.reading.SpoutLag;
import dev.isobar.cluster.reading.TimeWindow;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.reading.WireReading;
import dev.isobar.cluster.reading.WorkerSlot;
import dev.isobar.cluster.submit.Deployer;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.storm.generated.GetInfoOptions;
import org.apache.storm.generated.KillOptions;
import org.apache.storm.generated.LogConfig;
import org.apache.storm.generated.LogLevel;
import org.apache.storm.generated.LogLevelAction;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.NodeInfo;
import org.apache.storm.generated.NotAliveException;
import org.apache.storm.generated.NumErrorsChoice;
import org.apache.storm.generated.ProfileAction;
import org.apache.storm.generated.ProfileRequest;
import org.apache.storm.generated.TopologyInfo;
import org.apache.storm.shade.com.google.common.base.Suppliers;
import org.apache.storm.thrift.TException;

/** A cluster through Nimbus's Thrift port, which needs no Storm UI. Neither constructor connects yet. */
public final class NimbusCluster implements Cluster {
    private final RecentTopologies<ThriftStructure> structures = new RecentTopologies<>();
    private final LeaderClient leader;
    private final ThriftMachines machines;
    private final Logs logs;
    private final int workerJava;

    /** One submit asks several times, and a log viewer behind a firewall would cost a time-out each time. */
    private final Supplier<OptionalInt> loggedJava =
            Suppliers.memoizeWithExpiration(() -> LoggedJava.oldestIn(this), 5, TimeUnit.MINUTES);

    /**
     * A cluster on this machine, whose workers run on this Java.
     *
     * @param stormConfig a Storm client's config, over Storm's defaults: {@code nimbus.seeds}, {@code
     *     nimbus.thrift.port} and whatever its {@code storm.thrift.transport} needs
     */
    public NimbusCluster(Map<String, ?> stormConfig, LogSource logs) {
        this(
                leaderOf(new ConfigDialer(stormConfig)),
                directory -> logs,
                Runtime.version().feature());
    }

    /** A cluster elsewhere, whose logs come through its log viewers. */
    public NimbusCluster(NimbusAccess nimbus, HttpAccess logViewers) {
        this(
                new LeaderClient(nimbus.seeds(), new SocketDialer(nimbus), nimbus.hostMap()),
                directory -> new LogViewers(directory, logViewers),
                nimbus.workerJava());
    }

    private NimbusCluster(LeaderClient leader, Function<ViewerDirectory, LogSource> logSource, int workerJava) {
        this.leader = leader;
        this.machines = new ThriftMachines(leader);
        this.logs = new Logs(logSource.apply(machines));
        this.workerJava = workerJava;
    }

    private static LeaderClient leaderOf(ConfigDialer dialer) {
        return new LeaderClient(dialer.seeds(), dialer, HostMap.NONE);
    }

    static TopologySummary summary(org.apache.storm.generated.TopologySummary topology) {
        return new TopologySummary(
                topology.get_id(),
                topology.get_name(),
                TopologyStatus.named(topology.get_status()),
                Duration.ofSeconds(topology.get_uptime_secs()),
                topology.get_num_workers(),
                topology.get_num_executors(),
                topology.get_num_tasks());
    }

    /** Nimbus acts on a name, which may since have passed to another topology than the one that the user chose. */
    static String confirmedName(Nimbus.Iface nimbus, TopologySummary topology) throws TException {
        if (nimbus.getTopologySummaries().stream()
                .noneMatch(listed -> listed.get_id().equals(topology.id()))) {
            throw new NotAliveException(topology.id());
        }
        return topology.name();
    }

    @Override
    public String address() {
        return leader.address();
    }

    /** The leader's version of Storm. */
    public String stormVersion() throws ClusterException {
        return leader.call(Nimbus.Iface::getLeader).get_version();
    }

    OptionalInt loggedJava() {
        return loggedJava.get();
    }

    @Override
    public List<TopologySummary> topologies() throws ClusterException {
        return leader.call(Nimbus.Iface::getTopologySummaries).stream()
                .map(NimbusCluster::summary)
                .sorted(Comparator.comparing(TopologySummary::name))
                .toList();
    }

    @Override
    public TopologyReading read(String topologyId, TimeWindow window) throws ClusterException {
        return leader.callAbout(topologyId, nimbus -> {
            ThriftStructure structure = structure(nimbus, topologyId);
            Map<String, String> cluster = ThriftStructure.config(nimbus.getNimbusConf());
            Map<String, String> merged = new HashMap<>(cluster);
            merged.putAll(ThriftStructure.config(nimbus.getTopologyConf(topologyId)));
            return ChainReadings.of(new ThriftReading(
                            infoWithLastErrors(nimbus, topologyId), Configs.effective(merged, cluster), window)
                    .of(structure, Instant.now()));
        });
    }

    /** The topology's wires as Storm has them, with the fields of their groupings. */
    public List<WireReading> wires(String topologyId) throws ClusterException {
        return List.copyOf(leader.callAbout(topologyId, nimbus -> structure(nimbus, topologyId))
                .wires());
    }

    @Override
    public ClusterOverview overview() throws ClusterException {
        return machines.overview();
    }

    /** Always empty: only Storm UI asks Kafka for the lag. */
    @Override
    public List<SpoutLag> lag(String topologyId) {
        return List.of();
    }

    @Override
    public Logs logs() {
        return logs;
    }

    @Override
    public void setLogLevel(String topologyId, String logger, Level level, Duration duration) throws ClusterException {
        LogLevel setting = new LogLevel(LogLevelAction.UPDATE);
        setting.set_target_log_level(level.name());
        setting.set_reset_log_level_timeout_secs(Seconds.atLeastOne(duration));
        setLogConfig(topologyId, logger, setting);
    }

    @Override
    public void clearLogLevel(String topologyId, String logger) throws ClusterException {
        setLogConfig(topologyId, logger, new LogLevel(LogLevelAction.REMOVE));
    }

    private void setLogConfig(String topologyId, String logger, LogLevel setting) throws ClusterException {
        LogConfig config = new LogConfig();
        config.put_to_named_logger_level(logger, setting);
        act(find(topologyId), (nimbus, name) -> nimbus.setLogConfig(topologyId, config));
    }

    @Override
    public Deployer deployer() {
        return new NimbusDeployer(this, leader, workerJava);
    }

    @Override
    public void activate(TopologySummary topology) throws ClusterException {
        act(topology, Nimbus.Iface::activate);
    }

    @Override
    public void deactivate(TopologySummary topology) throws ClusterException {
        act(topology, Nimbus.Iface::deactivate);
    }

    @Override
    public void kill(TopologySummary topology, Duration wait) throws ClusterException {
        KillOptions options = new KillOptions();
        options.set_wait_secs(Seconds.of(wait));
        act(topology, (nimbus, name) -> nimbus.killTopologyWithOpts(name, options));
    }

    @Override
    public void request(TopologySummary topology, WorkerSlot worker, WorkerRequest request) throws ClusterException {
        ProfileRequest asked = new ProfileRequest(
                new NodeInfo(worker.host(), Set.of((long) worker.port())),
                request == WorkerRequest.RESTART ? ProfileAction.JVM_RESTART : ProfileAction.JSTACK_DUMP);
        asked.set_time_stamp(System.currentTimeMillis());
        act(topology, (nimbus, name) -> nimbus.setWorkerProfiler(topology.id(), asked));
    }

    /** A call that names a topology. */
    interface Action {
        void on(Nimbus.Iface nimbus, String name) throws TException;
    }

    void act(TopologySummary topology, Action action) throws ClusterException {
        leader.callAbout(topology.id(), nimbus -> {
            action.on(nimbus, confirmedName(nimbus, topology));
            return topology;
        });
    }

    /**
     * Nimbus drops a worker's errors from the full list when the worker dies, even the error that killed it. It keeps
     * each component's last error separately, so the two are merged.
     */
    private static TopologyInfo infoWithLastErrors(Nimbus.Iface nimbus, String topologyId) throws TException {
        GetInfoOptions lastOnly = new GetInfoOptions();
        lastOnly.set_num_err_choice(NumErrorsChoice.ONE);
        TopologyInfo info = nimbus.getTopologyInfoWithOpts(topologyId, lastOnly);
        if (info.get_errors().values().stream().allMatch(List::isEmpty)) {
            return info;
        }
        nimbus.getTopologyInfo(topologyId)
                .get_errors()
                .forEach((component, errors) -> info.get_errors()
                        .merge(
                                component,
                                errors,
                                (last, all) -> Stream.concat(
                                                all.stream(), last.stream().filter(error -> !all.contains(error)))
                                        .toList()));
        return info;
    }

    private ThriftStructure structure(Nimbus.Iface nimbus, String topologyId) throws TException {
        Optional<ThriftStructure> known = structures.get(topologyId);
        return known.isPresent()
                ? known.get()
                : structures.put(topologyId, ThriftStructure.of(nimbus.getUserTopology(topologyId)));
    }
}
