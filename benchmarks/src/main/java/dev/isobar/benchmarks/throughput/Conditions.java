package dev.isobar.benchmarks.throughput;

import dev.isobar.components.probe.protocol.ConfigKeys;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.apache.storm.utils.Utils;

/**
 * The workload and Storm config that all sides of one benchmark share.
 *
 * @param warmUp the share of the records that are not measured
 * @param config the keys that differ from the sandbox's config
 */
record Conditions(long records, double warmUp, Map<String, Object> config) {
    /** The sandbox as it is, where Storm counts every tuple. */
    static Conditions exact() {
        return new Conditions(400_000, 0.2, Map.of());
    }

    static Conditions sampled() {
        return new Conditions(2_000_000, 0.2, stock(Config.TOPOLOGY_STATS_SAMPLE_RATE));
    }

    /** A warm worker of a stock cluster: Storm's own sample and waits, both of the JIT's compilers, and no tap on. */
    static Conditions stock() {
        Map<String, Object> config = new HashMap<>(stock(
                Config.TOPOLOGY_STATS_SAMPLE_RATE,
                Config.TOPOLOGY_BOLT_WAIT_PROGRESSIVE_LEVEL2_COUNT,
                Config.TOPOLOGY_BOLT_WAIT_PROGRESSIVE_LEVEL3_SLEEP_MILLIS,
                Config.TOPOLOGY_BACKPRESSURE_WAIT_PROGRESSIVE_LEVEL2_COUNT));
        config.put(Config.TOPOLOGY_WORKER_CHILDOPTS, "-XX:TieredStopAtLevel=4");
        config.put(ConfigKeys.PROBE_ALWAYS_SAMPLING, false);
        return new Conditions(8_000_000, 0.5, config);
    }

    private static Map<String, Object> stock(String... keys) {
        Map<String, Object> defaults = Utils.readDefaultConfig();
        return Stream.of(keys).collect(Collectors.toMap(key -> key, defaults::get));
    }
}
