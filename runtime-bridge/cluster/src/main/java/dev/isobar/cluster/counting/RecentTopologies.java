package dev.isobar.cluster.counting;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** A cache by topology. Past a few entries it evicts those that have gone unused, so a whole fleet fits while it is watched. */
public final class RecentTopologies<T> {
    private static final int ALWAYS_KEPT = 32;
    private static final Duration LONGEST_UNUSED = Duration.ofMinutes(10);

    private record Used<T>(T value, long nanos) {}

    private final Map<String, Used<T>> values = new LinkedHashMap<>(ALWAYS_KEPT, 0.75f, true);

    public synchronized Optional<T> get(String key) {
        return Optional.ofNullable(values.get(key)).map(used -> put(key, used.value()));
    }

    public synchronized T put(String key, T value) {
        long now = System.nanoTime();
        values.put(key, new Used<>(value, now));
        var eldestFirst = values.values().iterator();
        while (values.size() > ALWAYS_KEPT && now - eldestFirst.next().nanos() > LONGEST_UNUSED.toNanos()) {
            eldestFirst.remove();
        }
        return value;
    }
}
