package dev.isobar.compiler.simulation;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a sink's service holds: rows, and for each writer's name its holder and its last batch. */
final class Table {
    final Map<String, Object> holders = new HashMap<>();
    final Map<String, Long> batches = new HashMap<>();
    private final Map<Object, Values> rows = new LinkedHashMap<>();

    /** With no key, it adds the row. */
    void put(Values row, List<String> key) {
        rows.put(key.isEmpty() ? rows.size() : row.select(key), row);
    }

    boolean has(Values row, List<String> key) {
        return rows.containsKey(row.select(key));
    }

    Collection<Values> rows() {
        return rows.values();
    }
}
