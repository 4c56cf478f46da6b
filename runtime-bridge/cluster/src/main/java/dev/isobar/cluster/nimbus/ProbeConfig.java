package dev.isobar.cluster.nimbus;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.components.probe.protocol.ConfigKeys;
import dev.isobar.components.probe.protocol.ProbeNames;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.ZipFile;
import org.apache.storm.Config;
import org.apache.storm.policy.IWaitStrategy.WaitSituation;

/**
 * The config that switches the probe on. A topology's value replaces the cluster's, so the cluster's hooks and
 * reporters are copied in, and the wait strategies that the probe replaces are saved for it to delegate to.
 */
final class ProbeConfig {
    private static final Map<String, Object> LISTED = Map.of(
            Config.TOPOLOGY_AUTO_TASK_HOOKS,
            ProbeNames.HOOK_CLASS,
            Config.TOPOLOGY_METRICS_REPORTERS,
            Map.of("class", ProbeNames.REPORTER_CLASS));
    private static final Map<WaitSituation, String> WAITS = Map.of(
            WaitSituation.SPOUT_WAIT, Config.TOPOLOGY_SPOUT_WAIT_STRATEGY,
            WaitSituation.BOLT_WAIT, Config.TOPOLOGY_BOLT_WAIT_STRATEGY,
            WaitSituation.BACK_PRESSURE_WAIT, Config.TOPOLOGY_BACKPRESSURE_WAIT_STRATEGY);

    private ProbeConfig() {}

    /** Whether the jar has the probe, and the topology's config does not switch it off. */
    static boolean isWanted(Path jar, Map<Object, Object> config) throws ClusterException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return !String.valueOf(config.get(ConfigKeys.PROBE)).equals("false")
                    && zip.getEntry(ProbeNames.HOOK_CLASS.replace('.', '/') + ".class") != null;
        } catch (IOException e) {
            throw ClusterException.cannot("read the jar " + jar, e);
        }
    }

    static void addTo(Map<Object, Object> config, Map<?, ?> cluster) {
        removeFrom(config);
        LISTED.forEach((key, probe) -> {
            List<Object> all = new ArrayList<>();
            if ((config.containsKey(key) ? config.get(key) : cluster.get(key)) instanceof List<?> others) {
                all.addAll(others);
            }
            all.add(probe);
            config.put(key, all);
        });
        WAITS.forEach((situation, key) -> {
            config.put(ConfigKeys.PROBE_REPLACED + situation, config.getOrDefault(key, cluster.get(key)));
            config.put(key, ProbeNames.WAIT_STRATEGY_CLASS);
        });
    }

    static void removeFrom(Map<Object, Object> config) {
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
