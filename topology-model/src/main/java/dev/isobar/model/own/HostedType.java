package dev.isobar.model.own;

import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** The user's class on Isobar's API. The engine hosts it as it does a built-in one. */
public sealed interface HostedType extends ClassType
        permits JavaSourceType, JavaStepType, JavaKeyedStepType, JavaSinkType {
    /** The simple name of the interface in {@code dev.isobar.api} that the class implements. */
    String api();

    /** The properties that come between the class and its arguments. */
    List<Property> particulars();

    @Override
    default List<Property> properties() {
        return Stream.of(
                        List.of(Recipe.CLASS),
                        particulars(),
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
    default Schema output(Schema input, Values values) {
        return fieldsOf(DEFAULT_STREAM, values).orElse(Schema.EMPTY);
    }

    @Override
    default Schema output(String stream, Schema input, Values values) {
        return fieldsOf(stream, values).orElse(Schema.EMPTY);
    }

    /** Its code may wait for a service, which must not hold up its neighbours. */
    @Override
    default boolean isFusible() {
        return false;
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
