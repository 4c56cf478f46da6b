package dev.isobar.compiler.simulation;

import dev.isobar.api.Row;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A row of the batch calculation, or of a sink. Fields that start with {@code @} say where it came from. */
record Values(Map<String, Object> byField) {
    static final String SPLIT = "@split";
    static final String LINE = "@line";
    static final Values NONE = new Values(Map.of());

    static Values of(Row row) {
        Map<String, Object> byField = new HashMap<>();
        row.fields().forEach(field -> byField.put(field, row.get(field)));
        return new Values(byField);
    }

    Object get(String field) {
        return byField.get(field);
    }

    long number(String field) {
        return (Long) get(field);
    }

    long millis(String field) {
        return ((Instant) get(field)).toEpochMilli();
    }

    List<Object> select(List<String> fields) {
        return fields.stream().map(byField::get).toList();
    }

    Values with(String field, Object value) {
        Map<String, Object> changed = new HashMap<>(byField);
        changed.put(field, value);
        return new Values(changed);
    }
}
