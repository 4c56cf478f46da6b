package dev.isobar.engine.window;

import dev.isobar.components.probe.StateSearch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Counts the distinct keys of a state in which one key can be in several places. */
final class KeyCounts {
    private final Map<List<?>, Integer> places = new HashMap<>();

    void add(List<?> key) {
        places.merge(key, 1, Integer::sum);
    }

    void remove(List<?> key) {
        places.computeIfPresent(key, (same, count) -> count == 1 ? null : count - 1);
    }

    int distinct() {
        return places.size();
    }

    List<List<?>> matching(StateSearch search) {
        return places.keySet().stream().filter(search::isFor).toList();
    }
}
