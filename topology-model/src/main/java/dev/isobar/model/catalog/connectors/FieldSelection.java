package dev.isobar.model.catalog.connectors;

import static java.util.stream.Collectors.joining;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** The typed fields that a connector takes from each message or row. */
public final class FieldSelection {
    public static final Property FIELDS = Property.optional(
            "fields",
            "Fields",
            Kind.FIELDS,
            "What to read. Letter case and punctuation in names do not matter, so user_name also finds name inside user.");

    private static final Property FIELD = Property.required("field", "Field", Kind.FIELD_NAME, "One of the fields.");
    private static final Property FROM =
            Property.required("from", "From", Kind.TEXT, "A column, or a path such as user.name.");

    public static final Property SOURCES = Property.optional(
                    "read-from", "Read from", Kind.TABLE, "For a field that goes by another name there.")
            .withColumns(FIELD, FROM);
    static final Property FORMAT = Property.choice(
            "format",
            "Format",
            List.of("json", "text"),
            "A JSON object with the fields below, or UTF-8 text in one field named text.");
    static final Property START = Property.choice(
            "start",
            "Start at",
            List.of("beginning", "end"),
            "Where to start when there is no earlier position to go on from.");
    static final Property GROUP = Property.required(
            "group",
            "Consumer group",
            Kind.TEXT,
            "Follows this source's position, so nothing else may use it. Each run in the sandbox has a group of its own.");

    private static final Schema TEXT = Schema.of(Field.of("text", Type.STRING));

    private FieldSelection() {}

    /** The selected fields if the format is {@code json}, or else the one field {@code text}. */
    static Schema output(Values values, Property format) {
        return isJson(values, format) ? values.schema(FIELDS) : TEXT;
    }

    static void check(Values values, Property format, BiConsumer<Property, String> fault) {
        if (isJson(values, format)) {
            check(values, fault);
        }
    }

    public static void check(Values values, BiConsumer<Property, String> fault) {
        if (values.get(FIELDS).isEmpty()) {
            fault.accept(FIELDS, "\"Fields\" is not set");
        }
        values.rows(SOURCES).stream()
                .map(row -> row.text(FIELD))
                .filter(name -> values.schema(FIELDS).field(name).isEmpty())
                .forEach(name -> fault.accept(SOURCES, name + " is not among the fields"));
    }

    static String decoder(Values values, Property format, Code code) {
        return code.builtIn("service.Decoder")
                + (isJson(values, format) ? ".json(" + code(values, code) + ")" : ".text()");
    }

    public static String code(Values values, Code code) {
        List<String> calls = new ArrayList<>();
        for (Field field : values.schema(FIELDS).fields()) {
            calls.add(ConnectorCode.field(field, code)
                    + values.rows(SOURCES).stream()
                            .filter(row -> row.text(FIELD).equals(field.name()))
                            .map(row -> ".from(" + code.text(row, FROM) + ")")
                            .collect(joining()));
        }
        return ConnectorCode.chain(code.create("file.WantedFields"), calls);
    }

    static String fromBeginning(Values values) {
        return "/* fromBeginning= */ " + values.isDefault(START);
    }

    private static boolean isJson(Values values, Property format) {
        return values.text(format).equals("json");
    }
}
