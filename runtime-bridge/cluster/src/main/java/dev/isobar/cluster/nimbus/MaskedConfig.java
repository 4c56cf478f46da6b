package dev.isobar.cluster.nimbus;

import dev.isobar.cluster.failure.ClusterException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** From Storm 3.1, Nimbus serves each config with a mask in place of every value that it takes for a credential. */
final class MaskedConfig {
    private static final String MASK = "*****";

    /** Nimbus stores the daemons' settings with each topology's. No worker reads these. */
    private static final List<String> DAEMONS_OWN = List.of(
            "nimbus.", "supervisor.", "ui.", "logviewer.", "drpc.https.", "pacemaker.", "storm.zookeeper.auth.");

    private MaskedConfig() {}

    static boolean holdsMask(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return holdsMask(map.values());
        }
        return value instanceof Collection<?> items
                ? items.stream().anyMatch(MaskedConfig::holdsMask)
                : MASK.equals(value);
    }

    static boolean isDaemonsOwn(Object key) {
        return DAEMONS_OWN.stream().anyMatch(key.toString()::startsWith);
    }

    static Stream<String> keysIn(Map<?, ?> config) {
        return config.entrySet().stream()
                .filter(setting -> holdsMask(setting.getValue()))
                .map(setting -> String.valueOf(setting.getKey()))
                .sorted();
    }

    /** A topology that was given a mask for its password would start, and then be refused by its services. */
    static void refuseIn(String topology, Map<?, ?> config) throws ClusterException {
        List<String> masked = keysIn(config).toList();
        if (!masked.isEmpty()) {
            throw new ClusterException(
                    "The config of \"%s\" has Storm's mask %s in place of the value of %s. Submit that build from where it was made, with the real values."
                            .formatted(topology, MASK, String.join(", ", masked)));
        }
    }
}
