package dev.isobar.model.catalog.connectors;

import static java.util.stream.Collectors.joining;

import dev.isobar.api.Field;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.Values;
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

    static final Property FIELD = Property.required("field", "Field", Kind.FIELD_NAME, "One of the fields.");
    static final Property FROM = Property.required("from", "From", Kind.TEXT, "A column, or a path such as user.name.");

    public static final Property SOURCES = Property.optional(
                    "read-from", "Read from", Kind.TABLE, "For a field that goes by another name there.")
            .withColumns(FIELD, FROM);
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

    private FieldSelection() {}

    public static void check(Values values, BiConsumer<Property, String> fault) {
        if (values.get(FIELDS).isEmpty()) {
            fault.accept(FIELDS, "\"Fields\" is not set");
        }
        values.rows(SOURCES).stream()
                .map(row -> row.text(FIELD))
                .filter(name -> values.schema(FIELDS).field(name).isEmpty())
                .forEach(name -> fault.accept(SOURCES, name + " is not among the fields"));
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
}
