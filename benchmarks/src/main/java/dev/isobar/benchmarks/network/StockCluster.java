package dev.isobar.benchmarks.network;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.isobar.benchmarks.network.BridgedNetwork.Host;
import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.PollingDeadline;
import dev.isobar.cluster.logs.DiskLogs;
import dev.isobar.cluster.nimbus.NimbusCluster;
import dev.isobar.components.probe.protocol.ConfigKeys;
import dev.isobar.sandbox.StormLibraries;
import dev.isobar.sandbox.daemon.Jvm;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.storm.Config;
import org.yaml.snakeyaml.Yaml;

/**
 * Storm's own daemons on a {@link BridgedNetwork}: ZooKeeper and Nimbus beside the bridge, and a Supervisor with one slot on
 * each host. They listen on every interface and ask for no login, so this JVM must be in {@link Isolation}.
 */
public final class StockCluster {
    private static final Duration START_TIMEOUT = Duration.ofMinutes(5);

    /** Otherwise each JVM leaves a file in /tmp when it is killed. */
    private static final String NO_PERF_FILE = "-XX:+PerfDisableSharedMem";

    private final StormLibraries libraries = StormLibraries.installed();
    private final List<Process> daemons = new ArrayList<>();
    private final Path home;
    private final BridgedNetwork network;
    private final Cluster cluster;

    private StockCluster(Path home, BridgedNetwork network) {
        this.home = home;
        this.network = network;
        String hub = BridgedNetwork.hub().address();
        this.cluster = new NimbusCluster(
                Map.of(Config.NIMBUS_SEEDS, List.of(hub)),
                new DiskLogs(home.resolve("nimbus/workers-artifacts"), home.resolve("nimbus/daemon.log"), hub));
    }

    /** Returns once Nimbus knows all the Supervisors. The folder must not exist yet. */
    public static StockCluster start(Path home, int supervisors) throws IOException, InterruptedException {
        StockCluster storm = new StockCluster(Files.createDirectory(home), new BridgedNetwork(supervisors));
        storm.writeSharedFiles();
        storm.launchAll();
        storm.awaitSupervisors(supervisors);
        return storm;
    }

    public Cluster cluster() {
        return cluster;
    }

    /** By all workers and Supervisors so far. */
    public long bytesSent() {
        return network.bytesSent();
    }

    private void writeSharedFiles() throws IOException, InterruptedException {
        // In memory, since the engine syncs a folder that several machines share, and not that of a single worker.
        Isolation.run(
                "mount",
                "--types=tmpfs",
                "state",
                Files.createDirectory(state()).toString());
        // Nimbus does not start unless the machine's name has an address, and no name server is in reach.
        Files.writeString(
                hostsFile(),
                "127.0.0.1 localhost "
                        + Files.readAllLines(Path.of("/proc/sys/kernel/hostname"))
                                .get(0) + "\n");
        Path logConfigs = Files.createDirectory(home.resolve("log4j2"));
        for (String name : List.of("cluster.xml", "worker.xml")) {
            try (InputStream config = requireNonNull(StockCluster.class.getResourceAsStream(name))) {
                Files.copy(config, logConfigs.resolve(name));
            }
        }
    }

    private void launchAll() throws IOException {
        Host hub = BridgedNetwork.hub();
        launch(
                "zookeeper",
                hub,
                "org.apache.storm.shade.org.apache.zookeeper.server.ZooKeeperServerMain",
                "2181",
                "data");
        launch("nimbus", hub, "org.apache.storm.daemon.nimbus.Nimbus");
        for (Host host : network.hosts()) {
            launch("supervisor-" + host.address(), host, "org.apache.storm.daemon.supervisor.Supervisor");
        }
    }

    private void launch(String name, Host host, String... main) throws IOException {
        Path folder = Files.createDirectory(home.resolve(name));
        Path conf = Files.createDirectory(folder.resolve("conf"));
        Files.writeString(conf.resolve("storm.yaml"), new Yaml().dump(settings(host, folder)));
        List<String> command = new ArrayList<>(host.prefix());
        command.add(Jvm.executable());
        command.addAll(Jvm.options());
        command.addAll(List.of(
                "-Xmx512m",
                "-XX:+UseSerialGC",
                NO_PERF_FILE,
                "-Djdk.net.hosts.file=" + hostsFile(),
                "-Djava.io.tmpdir=" + folder,
                "-Dzookeeper.admin.enableServer=false",
                "-Dlog4j.configurationFile=" + home.resolve("log4j2/cluster.xml"),
                "-Dstorm.home=" + home,
                "-Dstorm.log.dir=" + folder,
                "-cp",
                classPath(libraries.daemon()) + File.pathSeparator + conf));
        command.addAll(List.of(main));
        ProcessBuilder daemon = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("daemon.log").toFile());
        // A Supervisor makes its worker's command from these.
        daemon.environment().put("JAVA_HOME", System.getProperty("java.home"));
        daemon.environment().put("STORM_CONF_DIR", conf.toString());
        daemon.environment().put("STORM_EXT_CLASSPATH", classPath(libraries.worker()));
        daemons.add(daemon.start());
    }

    /** The daemons' classes are not on this module's class path, so their keys are spelled out. */
    private Map<String, Object> settings(Host host, Path folder) {
        String hub = BridgedNetwork.hub().address();
        Map<String, Object> settings = new TreeMap<>();
        settings.put(Config.STORM_ZOOKEEPER_SERVERS, List.of(hub));
        settings.put(Config.NIMBUS_SEEDS, List.of(hub));
        settings.put(Config.STORM_LOCAL_HOSTNAME, host.address());
        settings.put(Config.STORM_LOCAL_DIR, folder.resolve("local").toString());
        settings.put("supervisor.slots.ports", List.of(6700));
        settings.put(ConfigKeys.STATE_DIR, state().toString());
        settings.put(Config.WORKER_CHILDOPTS, List.of(NO_PERF_FILE, "-Djdk.net.hosts.file=" + hostsFile()));
        settings.put(Config.TOPOLOGY_WORKER_LOGWRITER_CHILDOPTS, "-Xmx64m " + NO_PERF_FILE);
        // The default store needs RocksDB, and the default gauges need control groups.
        settings.put("storm.metricstore.class", "org.apache.storm.metricstore.NoOpMetricStore");
        settings.put(Config.WORKER_METRICS, Map.of());
        // These only shorten the time between two runs.
        settings.put("nimbus.monitor.freq.secs", 1);
        settings.put("supervisor.monitor.frequency.secs", 1);
        settings.put(Config.SUPERVISOR_WORKER_SHUTDOWN_SLEEP_SECS, 1);
        return settings;
    }

    private void awaitSupervisors(int count) throws IOException, InterruptedException {
        PollingDeadline deadline = new PollingDeadline(START_TIMEOUT, Duration.ofSeconds(1));
        IOException failure = new IOException("Storm did not start. See each daemon.log in " + home);
        ClusterException last = null;
        while (daemons.stream().allMatch(Process::isAlive) && deadline.pause()) {
            try {
                if (cluster.overview().supervisors().size() == count) {
                    return;
                }
            } catch (ClusterException notYetUp) {
                last = notYetUp;
            }
        }
        failure.initCause(last);
        throw failure;
    }

    private Path state() {
        return home.resolve("state");
    }

    private Path hostsFile() {
        return home.resolve("hosts");
    }

    private static String classPath(List<Path> jars) {
        return jars.stream().map(Path::toString).collect(joining(File.pathSeparator));
    }
}
