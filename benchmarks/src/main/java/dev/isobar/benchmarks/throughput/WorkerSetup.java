package dev.isobar.benchmarks.throughput;

import dev.isobar.cluster.submit.Submission;
import dev.isobar.components.probe.protocol.ConfigKeys;
import dev.isobar.engine.host.BackoffWait;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.apache.storm.utils.Utils;

/** How a topology's workers are set up. */
enum WorkerSetup {
    /** As on a cluster with Storm's defaults: its sample, its waits and its intervals, both of the JIT's compilers, no tap. */
    STOCK,
    /** As the sandbox has them. */
    SANDBOX;

    private static final List<String> READ_BY_WORKERS = List.of("topology.", "executor.", "task.");

    Submission applyTo(Submission plain) {
        Map<String, Object> config = new HashMap<>();
        if (this == STOCK) {
            Set<String> given = plain.given().values().keySet();
            Utils.readDefaultConfig().forEach((key, value) -> {
                if (value != null
                        && !given.contains(key)
                        && READ_BY_WORKERS.stream().anyMatch(key::startsWith)) {
                    config.put(key, value);
                }
            });
            config.put(
                    Config.TOPOLOGY_WORKER_CHILDOPTS,
                    Stream.concat(Stream.of("-XX:TieredStopAtLevel=4"), Runner.HEAP.stream())
                            .toList());
            config.put(ConfigKeys.PROBE_ALWAYS_SAMPLING, false);
            config.put(ConfigKeys.LONGEST_WAIT_MILLIS, BackoffWait.USUAL_LONGEST_MILLIS);
        }
        // A build for the sandbox turns this on for a drawing with Java cards, which here only stand in for built-in
        // ones.
        config.put(Config.TOPOLOGY_TESTING_ALWAYS_TRY_SERIALIZE, false);
        return plain.withConfig(Set.of(), config);
    }
}
