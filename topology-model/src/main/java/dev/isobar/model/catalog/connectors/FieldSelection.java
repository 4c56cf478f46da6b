package dev.isobar.model.catalog.connectors;

import static java.util.stream.Collectors.joining;

import dev.isobar.api.Field;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.FieldReading;
import dev.isobar.model.declaration.JavaText;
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

    public static final Property SOURCES = FieldReading.SOURCES;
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
        requireFields(values, fault);
        FieldReading.check(values.schema(FIELDS), values, fault);
    }

    static void requireFields(Values values, BiConsumer<Property, String> fault) {
        if (values.get(FIELDS).isEmpty()) {
            fault.accept(FIELDS, "\"Fields\" is not set");
        }
    }

    public static String code(Values values, Code code) {
        List<String> calls = new ArrayList<>();
        for (Field field : values.schema(FIELDS).fields()) {
            calls.add(ConnectorCode.field(field, code)
                    + values.rows(SOURCES).stream()
                            .filter(row -> row.text(FieldReading.FIELD).equals(field.name()))
                            .map(row -> ".from(" + code.text(row, FieldReading.FROM) + ")")
                            .collect(joining()));
        }
        values.rows(SOURCES).stream()
                .filter(row -> row.text(FieldReading.FIELD).contains("."))
                .forEach(row -> calls.add("member(%s, %s)"
                        .formatted(JavaText.literal(row.text(FieldReading.FIELD)), code.text(row, FieldReading.FROM))));
        calls.addAll(FieldReading.spellingCalls(values, code));
        return ConnectorCode.chain(code.create("format.WantedFields"), calls);
    }

    static String fromBeginning(Values values) {
        return "/* fromBeginning= */ " + values.isDefault(START);
    }
}
