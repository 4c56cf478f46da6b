package dev.isobar.cluster.counting;

import dev.isobar.cluster.reading.TopologyConfig;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Reads the configs that a cluster gives as JSON. */
public final class Configs {
    private static final String REPORT_INTERVAL = "executor.metrics.frequency.secs";

    private Configs() {}

    /** A config's values as text, without the nulls. */
    public static Map<String, String> values(Map<?, ?> config, Function<Object, String> toJson) {
        Map<String, String> values = new HashMap<>();
        config.forEach((key, value) -> {
            if (value != null) {
                values.put(String.valueOf(key), value instanceof String text ? text : toJson.apply(value));
            }
        });
        return values;
    }

    /** The config that is in effect: workers ignore a topology's own report interval. */
    public static TopologyConfig effective(Map<String, String> topology, Map<String, String> cluster) {
        Map<String, String> values = new HashMap<>(topology);
        Optional.ofNullable(cluster.get(REPORT_INTERVAL)).ifPresent(seconds -> values.put(REPORT_INTERVAL, seconds));
        return new TopologyConfig(values);
    }
}
