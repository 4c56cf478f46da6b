package dev.isobar.cluster.nimbus;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.components.probe.protocol.ConfigKeys;
import dev.isobar.components.probe.protocol.ConfigMask;
import dev.isobar.components.probe.protocol.ProbeConfig;
import dev.isobar.components.probe.protocol.ProbeNames;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.zip.ZipFile;
import org.apache.storm.Config;
import org.apache.storm.shade.net.minidev.json.JSONValue;
import org.jspecify.annotations.Nullable;

/** Prepares a topology's config for Nimbus, and recovers the original from what Nimbus stores. */
final class SubmittedConfig {
    /** What Nimbus sets or takes away at a submit, whatever was sent. */
    private static final Set<String> NIMBUS_OWN = Set.of(
            Config.STORM_ID,
            Config.TOPOLOGY_NAME,
            Config.TOPOLOGY_SUBMITTER_USER,
            Config.TOPOLOGY_SUBMITTER_PRINCIPAL,
            Config.STORM_ZOOKEEPER_SUPERACL,
            Config.STORM_ZOOKEEPER_TOPOLOGY_AUTH_SCHEME,
            Config.STORM_ZOOKEEPER_TOPOLOGY_AUTH_PAYLOAD);

    /** What Nimbus fills in when the topology has none. */
    private static final Set<String> ALWAYS_THERE =
            Set.of(Config.TOPOLOGY_KRYO_REGISTER, Config.TOPOLOGY_KRYO_DECORATORS, Config.TOPOLOGY_USERS);

    private SubmittedConfig() {}

    static Map<?, ?> given(Submission submission) throws ClusterException {
        if (!(JSONValue.parse(submission.configJson()) instanceof Map<?, ?> given)
                || !JSONValue.isValidJsonStrict(submission.configJson())) {
            throw new ClusterException("The config of \"%s\" is not a JSON object.".formatted(submission.name()));
        }
        return given;
    }

    static String toSend(Submission submission, String clusterJson) throws ClusterException {
        Map<Object, Object> config = new HashMap<>(given(submission));
        if (config.get(Config.TOPOLOGY_KRYO_REGISTER) instanceof Map<?, ?> merged) {
            config.put(Config.TOPOLOGY_KRYO_REGISTER, registrations(merged));
        }
        if (!ProbeConfig.isOff(config) && hasProbe(submission.jar())) {
            ProbeConfig.addTo(config, parse(clusterJson));
        }
        // A secured ZooKeeper gives each topology a secret of its own. Elsewhere Nimbus drops it.
        // StormSubmitter's way of making one would write it to the log.
        config.put(Config.STORM_ZOOKEEPER_TOPOLOGY_AUTH_SCHEME, "digest");
        config.putIfAbsent(Config.STORM_ZOOKEEPER_TOPOLOGY_AUTH_PAYLOAD, UUID.randomUUID() + ":" + UUID.randomUUID());
        return JSONValue.toJSONString(config);
    }

    /** Nimbus gives Kryo's classes back as one map, with null for no serializer, and takes them only as a list. */
    private static List<Object> registrations(Map<?, ?> merged) {
        return merged.entrySet().stream()
                .<Object>map(one -> one.getValue() == null ? one.getKey() : Map.of(one.getKey(), one.getValue()))
                .toList();
    }

    static Map<?, ?> parse(String served) {
        return (Map<?, ?>) JSONValue.parse(served);
    }

    /**
     * The topology's own part of the config that Nimbus stores, which has the cluster's mixed in. Two masks say nothing
     * of whether the values are equal, so a masked setting counts as the topology's unless it is a daemon's.
     */
    static Map<Object, Object> ownPart(String storedJson, String clusterJson) {
        Map<Object, Object> stored = new HashMap<>(parse(storedJson));
        ProbeConfig.removeFrom(stored);
        stored.keySet().removeIf(key -> String.valueOf(key).startsWith(ConfigKeys.RESUME));
        Map<?, ?> cluster = parse(clusterJson);
        removeClustersReporters(stored, cluster);
        Object submitter = stored.get(Config.TOPOLOGY_SUBMITTER_USER);
        Map<Object, Object> own = new HashMap<>();
        stored.forEach((key, value) -> {
            boolean filledIn = ALWAYS_THERE.contains(key) && holdsNothingBut(value, submitter);
            boolean clusters =
                    ConfigMask.isIn(value) ? MaskedConfig.isDaemonsOwn(key) : Objects.equals(value, cluster.get(key));
            if (!NIMBUS_OWN.contains(key) && !filledIn && !clusters) {
                own.put(key, value);
            }
        });
        return own;
    }

    /** Nimbus appends its system reporters at each submit, so a rollback that sent them again would double them. */
    private static void removeClustersReporters(Map<Object, Object> stored, Map<?, ?> cluster) {
        if (stored.get(Config.TOPOLOGY_METRICS_REPORTERS) instanceof List<?> all) {
            List<Object> others = new ArrayList<>(all);
            if (cluster.get(Config.STORM_TOPOLOGY_METRICS_SYSTEM_REPORTERS) instanceof List<?> system) {
                others.removeAll(system);
            }
            boolean inherited =
                    others.equals(ProbeConfig.inherited(Config.TOPOLOGY_METRICS_REPORTERS, Map.of(), cluster));
            stored.compute(Config.TOPOLOGY_METRICS_REPORTERS, (same, was) -> inherited ? null : others);
        }
    }

    private static boolean holdsNothingBut(@Nullable Object value, @Nullable Object submitter) {
        return (value instanceof Map<?, ?> map && map.isEmpty())
                || (value instanceof List<?> list
                        && list.stream().allMatch(item -> item == null || item.equals(submitter)));
    }

    private static boolean hasProbe(Path jar) throws ClusterException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.getEntry(ProbeNames.HOOK_CLASS.replace('.', '/') + ".class") != null;
        } catch (IOException e) {
            throw ClusterException.cannot("read the jar " + jar, e);
        }
    }
}
