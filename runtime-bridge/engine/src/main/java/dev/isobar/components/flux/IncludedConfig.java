package dev.isobar.components.flux;

import java.util.Map;
import java.util.stream.Stream;
import org.apache.storm.utils.Utils;

/** Adds the config of an included Flux file, read from the class path. */
public final class IncludedConfig {
    private IncludedConfig() {}

    public static void addTo(Map<String, Object> config, String resource, boolean override) {
        Map<String, Object> file = Utils.findAndReadConfigFile(resource.replaceFirst("^/", ""), true);
        if (Stream.of("spouts", "bolts", "streams").anyMatch(file::containsKey)) {
            throw new IllegalStateException(resource + " has spouts, bolts or streams, which the drawing lacks."
                    + " Import the Flux file again, with --resources naming the jar that holds it");
        }
        if (file.get("config") instanceof Map<?, ?> included) {
            included.forEach((key, value) -> {
                if (override || !config.containsKey(key.toString())) {
                    config.put(key.toString(), value);
                }
            });
        }
    }
}
