package dev.isobar.model.own;

import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** The user's class on Isobar's API. The engine hosts it as it does a built-in one. */
public sealed interface HostedType extends ClassType
        permits JavaSourceType, JavaStepType, JavaKeyedStepType, JavaSinkType {

    /** The properties of one kind of class, between the class and its arguments as the inspector shows them. */
    static List<Property> propertiesWith(Property... specific) {
        return Stream.of(
                        List.of(Recipe.CLASS),
                        List.of(specific),
                        List.of(Recipe.ARGUMENTS, Recipe.SETTERS, Recipe.OBJECTS, Recipe.FACTORY))
                .flatMap(List::stream)
                .toList();
    }

    @Override
    default Property streamTable() {
        return OutputStreamRow.UNDIRECTED_TABLE;
    }

    /** The streams that its host adds to those that the drawing lists. */
    default List<String> hostStreams(Values values) {
        return List.of(ERRORS_STREAM);
    }

    @Override
    default List<String> streams(Values values) {
        return Stream.concat(outputs(values).stream().map(OutputStreamRow::name), hostStreams(values).stream())
                .distinct()
                .toList();
    }

    @Override
    default List<String> interfaces() {
        return List.of("dev.isobar." + host().api());
    }

    /** The arguments of the engine's adapter for this kind of class, after the class itself. */
    default List<String> adapterArguments(Schema input, Values values, Code code) {
        return List.of(OutputStreamRow.code(outputs(values), code));
    }

    @Override
    default String code(Schema input, Values values, Code code) {
        List<String> arguments = new ArrayList<>(List.of(code.ownClass()));
        arguments.addAll(adapterArguments(input, values, code));
        return JavaText.call("new " + code.builtIn(host().api().replace("api.", "engine.own.Own")), arguments);
    }

    @Override
    default void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        RecipeChecks.checkCard(values, fault);
        for (OutputStreamRow row : outputs(values)) {
            if (hostStreams(values).contains(row.name())) {
                fault.accept(streamTable(), "The card has the stream " + row.name() + " already. Choose another name");
            } else if (row.name().contains("@")) {
                fault.accept(streamTable(), "A stream's name cannot hold an @");
            } else if (about().role() == Role.SOURCE && !row.name().equals(DEFAULT_STREAM)) {
                fault.accept(streamTable(), "A source has only the default stream. Follow it with a Route");
            } else if (row.fault().isEmpty() && row.schema().fields().isEmpty()) {
                fault.accept(streamTable(), "List the fields of the stream " + row.name() + ", or remove it");
            }
        }
    }
}
