package dev.isobar.model.catalog;

import static java.util.stream.Collectors.joining;

import dev.isobar.api.Field;
import dev.isobar.model.catalog.LibraryTraits.Flag;
import dev.isobar.model.declaration.CallChain;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.ComponentType.Role;
import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.own.JavaKeyedStepType;
import dev.isobar.model.own.OutputStreamRow;
import dev.isobar.model.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Writes the Java for a card of a {@link LibraryType}. The class goes inside the engine's adapter for the user's own
 * classes, which makes it in the worker and checks what it emits. Of the declaration, only the class's name is written as
 * code, and the rest as literals.
 */
record LibraryCode(LibraryType type, Schema input, Values values, Code code) {
    String write() {
        // The class is not imported, since its simple name may be taken.
        String maker = "secrets -> " + JavaText.call("new " + type.className(), List.of(configuration()));
        List<String> arguments = new ArrayList<>(List.of(JavaText.call(
                "new " + code.builtIn("engine.own.OwnClass") + "<>",
                List.of(JavaText.literal(type.about().id()), maker))));
        arguments.addAll(adapterArguments());
        return JavaText.call("new " + code.builtIn(type.host().api().replace("api.", "engine.own.Own")), arguments);
    }

    private List<String> adapterArguments() {
        return switch (type.host()) {
            case SOURCE ->
                List.of(
                        outputs(),
                        code.builtIn("api.Source") + ".Positions."
                                + type.traits().positions().name());
            case KEYED_STEP ->
                Stream.concat(Stream.of(outputs(), code.names(values.names(JavaKeyedStepType.KEY))), eventTime())
                        .toList();
            case SINK ->
                List.of(
                        code.names(type.upsertKey(values)),
                        "/* transactional= */ " + type.traits().has(Flag.TRANSACTIONAL));
            default -> List.of(outputs());
        };
    }

    private Stream<String> eventTime() {
        return type.timeField(values).stream()
                .flatMap(field -> Stream.of(
                        "new %s.EventTime(%s, %s)"
                                .formatted(
                                        code.builtIn("api.KeyedStep"),
                                        JavaText.literal(field),
                                        code.duration(values.duration(JavaKeyedStepType.LATENESS)
                                                .orElseThrow())),
                        code.names(input.names())));
    }

    private String outputs() {
        return OutputStreamRow.code(
                type.outputs().keySet().stream()
                        .map(stream -> new OutputStreamRow(stream, type.output(stream, input, values), false))
                        .toList(),
                code);
    }

    private String configuration() {
        CallChain configuration = of(type.ownProperties(), values, code);
        if (type.about().role() != Role.SOURCE) {
            configuration.call("withInput", fields(input.fields(), code));
        }
        for (String stream : type.outputs().keySet()) {
            configuration.call(
                    "withOutput",
                    JavaText.literal(stream),
                    fields(type.output(stream, input, values).fields(), code));
        }
        if (type.traits().has(Flag.FORMAT)) {
            configuration.call("withFormat", LibraryFormat.code(type.about().role(), input, values, code));
        }
        return configuration.toString();
    }

    /** A {@code Configuration} with these properties. */
    static CallChain of(List<Property> properties, Values values, Code code) {
        CallChain configuration = code.chain("api.Configuration");
        for (Property property : properties) {
            value(property, values, code)
                    .ifPresent(value -> configuration.call("with", JavaText.literal(property.key()), value));
        }
        return configuration;
    }

    private static Optional<String> value(Property property, Values values, Code code) {
        Optional<Property> ifSet = Optional.of(property).filter(values::isSet);
        return switch (property.kind()) {
            case WHOLE_NUMBER -> ifSet.map(set -> "(long) " + code.longValue(values, set));
            case POSITIVE_NUMBER -> ifSet.map(set -> code.doubleValue(values, set));
            case DURATION -> ifSet.flatMap(values::duration).map(code::duration);
            case FLAG -> Optional.of(code.flag(values, property));
            case INPUT_FIELDS -> Optional.of(code.names(values.names(property)));
            case FIELDS -> Optional.of(list(fields(values.schema(property).fields(), code), code));
            case TABLE ->
                Optional.of(list(
                        values.rows(property).stream()
                                .map(row -> of(property.columns(), row, code).toString())
                                .collect(joining(",\n")),
                        code));
            default -> Optional.of(code.text(values, property));
        };
    }

    private static String list(String items, Code code) {
        return code.type("java.util.List") + ".of(" + items + ")";
    }

    private static String fields(List<Field> fields, Code code) {
        return fields.stream()
                .map(field -> "%s.of(%s, %s)"
                        .formatted(
                                code.builtIn("api.Field"),
                                JavaText.literal(field.name()),
                                JavaText.literal(field.typeLabel())))
                .collect(joining(fields.size() > 2 ? ",\n        " : ", "));
    }
}
