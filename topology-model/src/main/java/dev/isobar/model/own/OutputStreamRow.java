package dev.isobar.model.own;

import static java.util.stream.Collectors.joining;

import dev.isobar.api.Field;
import dev.isobar.model.declaration.CallChain;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A stream of the user's own component, as a row of its table gives it.
 *
 * @param schema empty where the fields are not listed, or cannot be read
 * @param fault why the fields cannot be read
 */
public record OutputStreamRow(String name, Schema schema, boolean direct, Optional<String> fault) {
    private static final Property NAME = Property.required("name", "Stream", Kind.TEXT, "The stream's id in Storm.")
            .orElse(ComponentType.DEFAULT_STREAM);
    private static final Property FIELDS = Property.optional(
            "fields",
            "Fields",
            Kind.TEXT,
            "Such as word: string, count: long. A ? after the type allows null. A field with no type is an object?.");
    private static final Property DIRECT =
            Property.optional("direct", "Direct", Kind.FLAG, "The code names the receiving task for each tuple.");

    static final Property JAVA_TABLE = table(NAME, FIELDS, DIRECT);

    /**
     * Without the Direct column. Hosted classes do not see tasks. Scripts do, but Storm 2.8 reads the task id of a
     * script's direct emit as the wrong type of number, and the worker dies.
     */
    static final Property UNDIRECTED_TABLE = table(NAME, FIELDS);

    public OutputStreamRow(String name, Schema schema, boolean direct) {
        this(name, schema, direct, Optional.empty());
    }

    private static Property table(Property... columns) {
        return new Property(
                "streams",
                "Streams",
                "What it emits. Each stream is a port on the card.",
                Kind.TABLE,
                false,
                new Value.Rows(List.of(Map.of(NAME.key(), ComponentType.DEFAULT_STREAM))),
                List.of(),
                List.of(columns),
                Map.of(),
                "",
                Set.of());
    }

    /** The streams that a card lists. There are none for a type whose declaration knows its streams. */
    public static List<OutputStreamRow> listed(ComponentType type, Values values) {
        return type.listedStreams().stream()
                .flatMap(table -> values.rows(table).stream())
                .map(OutputStreamRow::read)
                .toList();
    }

    /** A Java expression that makes the engine's {@code Outputs} with these streams. */
    public static String code(List<OutputStreamRow> streams, Code code) {
        CallChain outputs = code.chain("engine.own.Outputs");
        for (OutputStreamRow stream : streams) {
            String types = stream.schema.fields().stream()
                    .map(field -> ", " + code.type(field.type()))
                    .collect(joining());
            outputs.call(
                    stream.direct ? "directStream" : "stream",
                    JavaText.literal(stream.name),
                    code.names(stream.schema.names()) + types);
        }
        return outputs.toString();
    }

    private static OutputStreamRow read(Values row) {
        try {
            return new OutputStreamRow(row.text(NAME), schema(row.text(FIELDS)), row.flag(DIRECT));
        } catch (IllegalArgumentException e) {
            return new OutputStreamRow(
                    row.text(NAME), Schema.EMPTY, row.flag(DIRECT), Optional.ofNullable(e.getMessage()));
        }
    }

    /** Reads {@code word: string, count: long}, or throws an {@link IllegalArgumentException} that says why not. */
    public static Schema schema(String text) {
        Schema schema = Schema.EMPTY;
        for (String part : text.isBlank() ? List.<String>of() : parts(text)) {
            int colon = part.lastIndexOf(':', part.contains("<") ? part.indexOf('<') : part.length());
            String name = (colon < 0 ? part : part.substring(0, colon)).strip();
            if (name.isEmpty() || name.startsWith("@")) {
                throw new IllegalArgumentException("Each field needs a name that does not start with @");
            }
            if (schema.field(name).isPresent()) {
                throw new IllegalArgumentException("The field " + name + " is listed twice");
            }
            schema = schema.with(field(
                    name, colon < 0 ? "object?" : part.substring(colon + 1).strip()));
        }
        return schema;
    }

    /** Splits at the commas that are not inside a type's angle brackets. */
    private static List<String> parts(String text) {
        List<String> parts = new ArrayList<>();
        int start = 0;
        for (int i = 0, depth = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            depth = Math.max(0, depth + (c == '<' ? 1 : c == '>' ? -1 : 0));
            if (c == ',' && depth == 0) {
                parts.add(text.substring(start, i));
                start = i + 1;
            }
        }
        parts.add(text.substring(start));
        return parts;
    }

    private static Field field(String name, String label) {
        try {
            return Field.of(name, label);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("The type of " + name + " cannot be read. " + e.getMessage(), e);
        }
    }

    /** The value of a table with these rows. */
    public static Value.Rows table(List<OutputStreamRow> rows) {
        return new Value.Rows(rows.stream().map(OutputStreamRow::cells).toList());
    }

    private Map<String, String> cells() {
        Map<String, String> cells = new HashMap<>(Map.of(NAME.key(), name));
        if (!schema.fields().isEmpty()) {
            cells.put(FIELDS.key(), schema.toString());
        }
        if (direct) {
            cells.put(DIRECT.key(), "true");
        }
        return cells;
    }
}
