package dev.isobar.model.connection;

import dev.isobar.model.declaration.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The settings of named connections that differ on one cluster.
 *
 * @param values each under {@code CONNECTION.KEY}, or {@code CONNECTION.TABLE.NAME} for a row of a table of names and values
 */
public record ConnectionOverrides(Map<String, String> values) {
    public static final ConnectionOverrides NONE = new ConnectionOverrides(Map.of());

    public ConnectionOverrides {
        values = Collections.unmodifiableMap(new TreeMap<>(values));
    }

    /** Why they cannot be kept in a file, if they cannot. It quotes no value. */
    public Optional<String> fault() {
        for (Map.Entry<String, String> value : values.entrySet()) {
            if (!value.getKey().matches(NamedConnection.NAME + "\\.[a-z][a-z0-9-]*(\\.\\S+)?")) {
                return Optional.of(
                        "An override of a connection is written CONNECTION.KEY = VALUE, such as shop.user = storm");
            }
            if (NamedConnection.spellsOutASecret(value.getKey().split("\\.", 2)[1], value.getValue())) {
                return Optional.of(value.getKey()
                        + " spells out a password, and a profile's file holds none. Write ${secret:name} in its place");
            }
        }
        return Optional.empty();
    }

    /** The names of the connections that they are for. */
    public List<String> names() {
        return values.keySet().stream()
                .map(key -> key.split("\\.", 2)[0])
                .distinct()
                .toList();
    }

    /** A sentence with those that apply to these connections; empty if none does. */
    public String sentenceFor(List<NamedConnection> used) {
        List<String> applied = values.entrySet().stream()
                .filter(value -> used.stream()
                        .flatMap(connection -> connection.names().stream())
                        .anyMatch(name -> value.getKey().startsWith(name + ".")))
                .map(value -> value.getKey() + " = " + value.getValue())
                .toList();
        return applied.isEmpty() ? "" : "The cluster's profile sets " + String.join(", ", applied) + ".";
    }

    /** An override under a newer name wins over one under an older. */
    NamedConnection applyTo(NamedConnection connection) {
        Map<String, Value> settings = new LinkedHashMap<>(connection.settings());
        for (String name : connection.names()) {
            values.forEach((key, text) -> {
                String[] parts = key.split("\\.", 3);
                if (parts.length > 1 && parts[0].equals(name)) {
                    settings.put(
                            parts[1],
                            parts.length == 2
                                    ? new Value.Text(text)
                                    : withRow(
                                            settings.getOrDefault(parts[1], new Value.Rows(List.of())),
                                            parts[2],
                                            text));
                }
            });
        }
        return connection.withSettings(settings);
    }

    private static Value withRow(Value table, String name, String text) {
        List<Map<String, String>> rows = new ArrayList<>(table instanceof Value.Rows old ? old.rows() : List.of());
        rows.removeIf(row -> name.equals(row.get("name")));
        if (!text.isEmpty()) {
            rows.add(Map.of("name", name, "value", text));
        }
        return new Value.Rows(rows);
    }
}
