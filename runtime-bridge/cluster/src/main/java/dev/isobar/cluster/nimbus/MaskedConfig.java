package dev.isobar.cluster.nimbus;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.components.probe.protocol.ConfigMask;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds the settings that have a {@link ConfigMask} for a value. */
final class MaskedConfig {
    /** Nimbus stores the daemons' settings with each topology's. No worker reads these. */
    private static final List<String> DAEMONS_OWN = List.of(
            "nimbus.", "supervisor.", "ui.", "logviewer.", "drpc.https.", "pacemaker.", "storm.zookeeper.auth.");

    private MaskedConfig() {}

    static boolean isDaemonsOwn(Object key) {
        return DAEMONS_OWN.stream().anyMatch(key.toString()::startsWith);
    }

    static Stream<String> keysIn(Map<?, ?> config) {
        return config.entrySet().stream()
                .filter(setting -> ConfigMask.isIn(setting.getValue()))
                .map(setting -> String.valueOf(setting.getKey()))
                .sorted();
    }

    /** A topology that was given a mask for its password would start, and then be refused by its services. */
    static void refuseIn(String topology, Map<?, ?> config) throws ClusterException {
        List<String> masked = keysIn(config).toList();
        if (!masked.isEmpty()) {
            throw new ClusterException(
                    "The config of \"%s\" has Storm's mask %s in place of the value of %s. Submit that build from where it was made, with the real values."
                            .formatted(topology, ConfigMask.TEXT, String.join(", ", masked)));
        }
    }
}
