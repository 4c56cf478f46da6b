package dev.isobar.benchmarks.throughput;

import dev.isobar.cluster.submit.Submission;
import dev.isobar.components.probe.protocol.ConfigKeys;
import dev.isobar.engine.host.BackoffWait;
import dev.isobar.sandbox.daemon.Jvm;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.apache.storm.utils.Utils;

/** How a topology's workers are set up: the settings to put in place of the sandbox's. */
record WorkerSetup(Map<String, Object> settings) {
    private static final List<String> READ_BY_WORKERS = List.of("topology.", "executor.", "task.");

    static final WorkerSetup STOCK = stock(Runner.HEAP_MEGABYTES);
    static final WorkerSetup SANDBOX = new WorkerSetup(Map.of());

    /** As on a cluster with Storm's defaults: its sample, its waits and its intervals, the JIT's usual thresholds, no tap. */
    static WorkerSetup stock(int heapMegabytes) {
        Map<String, Object> settings = new HashMap<>();
        Utils.readDefaultConfig().forEach((key, value) -> {
            if (value != null && READ_BY_WORKERS.stream().anyMatch(key::startsWith)) {
                settings.put(key, value);
            }
        });
        settings.put(
                Config.TOPOLOGY_WORKER_CHILDOPTS,
                Stream.concat(Jvm.optimizingThresholds(1).stream(), Runner.heap(heapMegabytes).stream())
                        .toList());
        settings.put(ConfigKeys.PROBE_ALWAYS_SAMPLING, false);
        settings.put(ConfigKeys.LONGEST_WAIT_MILLIS, BackoffWait.USUAL_LONGEST_MILLIS);
        return new WorkerSetup(settings);
    }

    Submission applyTo(Submission plain) {
        Map<String, Object> config = new HashMap<>(settings);
        config.keySet().removeAll(plain.given().values().keySet());
        // A build for the sandbox turns this on for a drawing with Java cards, which here only stand in for built-in
        // ones.
        config.put(Config.TOPOLOGY_TESTING_ALWAYS_TRY_SERIALIZE, false);
        return plain.withConfig(Set.of(), config);
    }
}
