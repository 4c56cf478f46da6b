package dev.isobar.sandbox.daemon;

import dev.isobar.api.AtomicFile;
import dev.isobar.components.probe.protocol.ConfigKeys;
import dev.isobar.sandbox.access.Loopback;
import dev.isobar.sandbox.access.SandboxKey;
import dev.isobar.sandbox.access.SandboxTransport;
import dev.isobar.sandbox.worker.LoopbackMessaging;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.storm.Config;
import org.apache.storm.DaemonConfig;
import org.apache.storm.metricstore.NoOpMetricStore;
import org.apache.storm.shade.org.yaml.snakeyaml.Yaml;

/** Where the sandbox's configuration differs from Storm's defaults. */
final class StormSettings {
    /** Tells a component that it runs in the sandbox, where it reads queues under a consumer group of its own. */
    static final String SANDBOX = ConfigKeys.SANDBOX;

    private static final int WORKER_HEAP_MB = 1024;

    private static final List<String> ONE_SECOND = List.of(
            Config.EXECUTOR_METRICS_FREQUENCY_SECS,
            Config.TASK_REFRESH_POLL_SECS,
            Config.TASK_CREDENTIALS_POLL_SECS,
            Config.SUPERVISOR_WORKER_SHUTDOWN_SLEEP_SECS,
            DaemonConfig.NIMBUS_MONITOR_FREQ_SECS,
            DaemonConfig.SUPERVISOR_MONITOR_FREQUENCY_SECS,
            DaemonConfig.SUPERVISOR_HEARTBEAT_FREQUENCY_SECS);

    private StormSettings() {}

    /** Writes the storm.yaml that the daemons and the workers read. */
    static void write(SandboxLayout layout, SandboxTimings timings, int zooKeeperPort, int nimbusPort)
            throws IOException {
        Map<String, Object> settings = new TreeMap<>(SandboxTransport.clientConfig(nimbusPort, layout.secret()));
        settings.put(SANDBOX, true);
        settings.put(ConfigKeys.STATE_DIR, layout.checkpoints().toString());
        settings.put(ConfigKeys.PROBE_ALWAYS_SAMPLING, true);
        settings.put(Config.STORM_LOCAL_HOSTNAME, Loopback.HOST);
        settings.put(Config.STORM_ZOOKEEPER_SERVERS, List.of(Loopback.HOST));
        settings.put(Config.STORM_ZOOKEEPER_PORT, zooKeeperPort);
        settings.put(Config.STORM_MESSAGING_TRANSPORT, LoopbackMessaging.class.getName());
        settings.put(DaemonConfig.NIMBUS_TOPOLOGY_VALIDATOR, Admission.class.getName());

        settings.put(Config.STORM_LOCAL_DIR, layout.state().resolve("nimbus").toString());
        settings.put(Config.STORM_WORKERS_ARTIFACTS_DIR, layout.workerLogs().toString());
        // Windows lets only administrators make symbolic links, by default.
        settings.put(Config.DISABLE_SYMLINKS, File.separatorChar == '\\');
        settings.put(DaemonConfig.STORM_METRIC_STORE_CLASS, NoOpMetricStore.class.getName());

        settings.put(DaemonConfig.STORM_RESOURCE_ISOLATION_PLUGIN_ENABLE, true);
        settings.put(DaemonConfig.STORM_RESOURCE_ISOLATION_PLUGIN, WorkerLauncher.class.getName());
        settings.put(Config.WORKER_HEAP_MEMORY_MB, WORKER_HEAP_MB);
        settings.put(Config.WORKER_CHILDOPTS, workerOptions(layout));
        // A topology that is being debugged asks for far more than Storm's limit of 10 minutes.
        settings.put(Config.WORKER_MAX_TIMEOUT_SECS, Integer.MAX_VALUE / 1000);
        settings.put(Config.SUPERVISOR_MEMORY_CAPACITY_MB, (double) SupervisorPorts.SLOTS * WORKER_HEAP_MB);
        settings.put(
                Config.SUPERVISOR_CPU_CAPACITY, 100.0 * Runtime.getRuntime().availableProcessors());

        // The defaults are gauges of control groups, which workers here are not put in.
        settings.put(Config.WORKER_METRICS, Map.of());
        if (timings == SandboxTimings.QUICK) {
            applyQuickTimings(settings);
        }
        Files.writeString(layout.conf().resolve("storm.yaml"), new Yaml().dump(settings));
    }

    private static void applyQuickTimings(Map<String, Object> settings) {
        ONE_SECOND.forEach(name -> settings.put(name, 1));
        // By default a bolt polls 1,000 times after each tuple before it sleeps, which keeps a laptop's cores busy.
        settings.put(Config.TOPOLOGY_BOLT_WAIT_PROGRESSIVE_LEVEL2_COUNT, 5);
        settings.put(Config.TOPOLOGY_BACKPRESSURE_WAIT_PROGRESSIVE_LEVEL2_COUNT, 5);
        settings.put(Config.TOPOLOGY_BOLT_WAIT_PROGRESSIVE_LEVEL3_SLEEP_MILLIS, 2);
        // The sandbox shares its machine with the user's other work, and spends some latency to stay out of its way.
        settings.put(ConfigKeys.LONGEST_WAIT_MILLIS, 32);
        settings.put(Config.TOPOLOGY_STATS_SAMPLE_RATE, 1.0);
        settings.put(Config.TOPOLOGY_MAX_ERROR_REPORT_PER_INTERVAL, 10);
    }

    static void addDrpc(SandboxLayout layout, int callPort, int invocationPort) throws IOException {
        Path file = layout.conf().resolve("storm.yaml");
        Map<String, Object> settings = new Yaml().load(Files.readString(file));
        settings.put(Config.DRPC_SERVERS, List.of(Loopback.HOST));
        settings.put(Config.DRPC_PORT, callPort);
        settings.put(Config.DRPC_INVOCATIONS_PORT, invocationPort);
        // Atomic, since a starting worker may be reading the file.
        AtomicFile.write(file, new Yaml().dump(settings));
    }

    static Map<String, Object> ofSupervisor(Path folder, SupervisorPorts ports) {
        return Map.of(
                Config.STORM_LOCAL_DIR, folder.toString(),
                Config.SUPERVISOR_THRIFT_PORT, ports.thrift().number(),
                DaemonConfig.SUPERVISOR_SLOTS_PORTS, ports.slots());
    }

    /** A list, since Storm would split one string at the spaces in a path. */
    private static List<String> workerOptions(SandboxLayout layout) {
        List<String> options = new ArrayList<>(Jvm.workerOptions());

        // Storm's %HEAP-MEM% is 128 MB for each executor: too little for a small topology, too much for a wide one.
        options.add("-Xmx" + WORKER_HEAP_MB + "m");
        options.add("-D" + SandboxKey.FILE_SETTING + "=" + layout.secret());
        // In Log4j's pattern for rolled files, a percent sign of the path must be doubled.
        options.add(
                "-Disobar.sandbox.rolled.logs=" + layout.workerLogs().toString().replace("%", "%%"));
        return options;
    }
}
