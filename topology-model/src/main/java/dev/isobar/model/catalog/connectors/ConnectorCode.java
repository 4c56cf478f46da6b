package dev.isobar.model.catalog.connectors;

import static java.util.stream.Collectors.joining;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.ResolvedText;
import dev.isobar.model.declaration.Values;
import java.util.List;
import java.util.stream.Stream;

/** Pieces of Java that the connectors' declarations share. */
final class ConnectorCode {
    private ConnectorCode() {}

    /** An expression and the calls that follow it, each on a line. */
    static String chain(String start, List<String> calls) {
        return start + calls.stream().map(call -> "\n        ." + call).collect(joining());
    }

    /** The call that adds a typed field to a builder. An object of the user's goes as its text. */
    static String field(Field field, Code code) {
        return field(field, ResolvedText.of(field.name()), code);
    }

    static String field(Field field, ResolvedText name, Code code) {
        return "%s(%s, %s)"
                .formatted(
                        field.optional() ? "optionalField" : "field",
                        code.text(name),
                        code.type(field.type() == Type.OBJECT ? Type.STRING : field.type()));
    }

    /** A {@code List<String>} of a property's comma-separated words. */
    static String words(Values values, Property property, Code code) {
        return code.names(Stream.of(values.text(property).split(","))
                .map(String::strip)
                .filter(word -> !word.isEmpty())
                .toList());
    }
}
