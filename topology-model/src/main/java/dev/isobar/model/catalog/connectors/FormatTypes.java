package dev.isobar.model.catalog.connectors;

import dev.isobar.api.Field;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Every message format, and what their declarations share. */
final class FormatTypes {
    /** In the order in which a form offers them. */
    static final List<FormatType> ALL = List.of(
            new JsonFormatType(),
            new CsvFormatType(),
            new TextFormatType(),
            SchemaFormatType.AVRO,
            SchemaFormatType.PROTOBUF);

    private FormatTypes() {}

    /** The choice of a format, which reveals the chosen format's properties, followed by those properties. */
    static List<Property> properties(
            List<String> choices, String help, List<FormatType> formats, Function<FormatType, List<Property>> own) {
        Property choice = Property.choice("format", "Format", choices, help);
        for (FormatType format : formats) {
            choice = choice.revealing(format.id(), own.apply(format));
        }
        return Stream.concat(Stream.of(choice), formats.stream().map(own).flatMap(List::stream))
                .distinct()
                .toList();
    }

    /** The first format stands in for a choice that is not valid, which the checks report. */
    static FormatType chosen(List<FormatType> formats, Property choice, Values values) {
        return formats.stream()
                .filter(format -> format.id().equals(values.text(choice)))
                .findFirst()
                .orElse(formats.get(0));
    }

    /** A call of a built-in class's {@code of}, with these arguments and then each field, on a line of its own. */
    static String of(String builtIn, List<String> arguments, List<Field> fields, Code code) {
        List<String> all = new ArrayList<>(arguments);
        fields.forEach(field -> all.add(field(field, code)));
        return JavaText.call(code.builtIn(builtIn) + ".of", all);
    }

    /** A {@code Field}. */
    static String field(Field field, Code code) {
        return "%s.of(%s, %s)"
                .formatted(
                        code.builtIn("api.Field"), JavaText.literal(field.name()), JavaText.literal(field.typeLabel()));
    }
}
