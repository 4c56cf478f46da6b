package dev.isobar.cluster.counting;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** A cache by topology, which evicts the least recently used entry. */
public final class RecentTopologies<T> {
    private static final int KEPT = 32;

    private final Map<String, T> values = new LinkedHashMap<>(KEPT, 0.75f, true);

    public synchronized Optional<T> get(String key) {
        return Optional.ofNullable(values.get(key));
    }

    public synchronized T put(String key, T value) {
        values.put(key, value);
        if (values.size() > KEPT) {
            values.remove(values.keySet().iterator().next());
        }
        return value;
    }
}
