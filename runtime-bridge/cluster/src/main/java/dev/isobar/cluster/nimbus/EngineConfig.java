package dev.isobar.cluster.nimbus;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.storm.Config;
import org.apache.storm.shade.net.minidev.json.JSONValue;
import org.jspecify.annotations.Nullable;

/** The settings that Isobar's compiler adds for its own engine, which are none of the user's. */
public final class EngineConfig {
    private static final String PACKAGE = "dev.isobar.engine.";
    private static final String BUNDLE_RECORDS = "isobar.bundle.records";
    private static final List<String> WAITS =
            List.of(Config.TOPOLOGY_SPOUT_WAIT_STRATEGY, Config.TOPOLOGY_BOLT_WAIT_STRATEGY);

    private EngineConfig() {}

    /** A copy of a topology's or a component's config without them. A list or a map in it is JSON. */
    public static Map<String, String> without(Map<String, String> config) {
        Map<String, String> kept = new TreeMap<>(config);
        kept.remove(BUNDLE_RECORDS);
        kept.entrySet()
                .removeIf(setting ->
                        WAITS.contains(setting.getKey()) && setting.getValue().contains(PACKAGE));
        for (String key : List.of(Config.TOPOLOGY_KRYO_REGISTER, Config.TOPOLOGY_KRYO_DECORATORS)) {
            kept.computeIfPresent(key, (same, json) -> json.contains(PACKAGE) ? usersClasses(json) : json);
        }
        return kept;
    }

    /** Null if there are none. Kryo's settings list classes, and maps from a class to its serializer, or are one such map. */
    private static @Nullable String usersClasses(String json) {
        Object parsed = JSONValue.parse(json);
        List<Object> own = new ArrayList<>();
        for (Object item : parsed instanceof List<?> list ? list : List.of(parsed)) {
            if (item instanceof Map<?, ?> serializers) {
                Map<?, ?> others = new HashMap<>(serializers);
                others.entrySet().removeIf(pair -> pair.toString().contains(PACKAGE));
                if (!others.isEmpty()) {
                    own.add(others);
                }
            } else if (!String.valueOf(item).startsWith(PACKAGE)) {
                own.add(item);
            }
        }
        return own.isEmpty() ? null : JSONValue.toJSONString(own);
    }
}
