package dev.isobar.components.probe.protocol;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.storm.Config;
import org.apache.storm.policy.IWaitStrategy.WaitSituation;

/**
 * The config that switches the probe on. A topology's value replaces the cluster's, so the cluster's hooks and
 * reporters are copied in, and the wait strategies that the probe replaces are saved for it to delegate to.
 */
public final class ProbeConfig {
    private static final Map<String, Object> LISTED = Map.of(
            Config.TOPOLOGY_AUTO_TASK_HOOKS,
            ProbeNames.HOOK_CLASS,
            Config.TOPOLOGY_METRICS_REPORTERS,
            Map.of("class", ProbeNames.REPORTER_CLASS));
    private static final Map<WaitSituation, String> WAITS = Map.of(
            WaitSituation.SPOUT_WAIT, Config.TOPOLOGY_SPOUT_WAIT_STRATEGY,
            WaitSituation.BOLT_WAIT, Config.TOPOLOGY_BOLT_WAIT_STRATEGY,
            WaitSituation.BACK_PRESSURE_WAIT, Config.TOPOLOGY_BACKPRESSURE_WAIT_STRATEGY);

    /** Nimbus falls back on this older name only for a topology that lists no reporter. */
    private static final String OLDER_REPORTERS = "storm.metrics.reporters";

    private ProbeConfig() {}

    /** Whether a config leaves the probe off. */
    public static boolean isOff(Map<?, ?> config) {
        return String.valueOf(config.get(ConfigKeys.PROBE)).equals("false");
    }

    /** Leaves the probe off if it would have to repeat a reporter whose password Nimbus has masked. */
    public static void addTo(Map<? super String, Object> config, Map<?, ?> cluster) {
        removeFrom(config);
        if (LISTED.keySet().stream().anyMatch(key -> ConfigMask.isIn(inherited(key, config, cluster)))) {
            return;
        }
        LISTED.forEach((key, probe) -> {
            List<Object> all = new ArrayList<>(inherited(key, config, cluster));
            all.add(probe);
            config.put(key, all);
        });
        WAITS.forEach((situation, key) -> {
            config.put(ConfigKeys.PROBE_REPLACED + situation, config.getOrDefault(key, cluster.get(key)));
            config.put(key, ProbeNames.WAIT_STRATEGY_CLASS);
        });
    }

    /** The hooks or reporters that a topology has without the probe. */
    public static List<?> inherited(String key, Map<?, ?> config, Map<?, ?> cluster) {
        boolean set = config.containsKey(key) || cluster.containsKey(key);
        String name = !set && key.equals(Config.TOPOLOGY_METRICS_REPORTERS) ? OLDER_REPORTERS : key;
        return (config.containsKey(name) ? config.get(name) : cluster.get(name)) instanceof List<?> all
                ? all
                : List.of();
    }

    public static void removeFrom(Map<? super String, Object> config) {
        LISTED.forEach((key, probe) -> {
            if (config.get(key) instanceof List<?> all && all.contains(probe)) {
                List<?> others =
                        all.stream().filter(one -> !Objects.equals(one, probe)).toList();
                config.compute(key, (same, was) -> others.isEmpty() ? null : others);
            }
        });
        WAITS.forEach((situation, key) -> {
            if (config.containsKey(ConfigKeys.PROBE_REPLACED + situation)) {
                config.put(key, config.remove(ConfigKeys.PROBE_REPLACED + situation));
            }
        });
    }
}
