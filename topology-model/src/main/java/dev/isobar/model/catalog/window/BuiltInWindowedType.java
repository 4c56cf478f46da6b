package dev.isobar.model.catalog.window;

import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.declaration.WindowedType;
import dev.isobar.model.meaning.InputMeanings;
import dev.isobar.model.meaning.Meaning;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A type that has the {@link WindowProperties}. */
interface BuiltInWindowedType extends WindowedType {
    @Override
    default Optional<Property> windowProperty(Values values) {
        return Stream.of(WindowProperties.GAP, WindowProperties.WITHIN, WindowProperties.WINDOW)
                .filter(property ->
                        properties().contains(property) && !values.get(property).isEmpty())
                .findFirst();
    }

    @Override
    default List<String> streams(Values values) {
        return values.get(WindowProperties.TIME).isEmpty()
                ? List.of(DEFAULT_STREAM, ERRORS_STREAM)
                : List.of(DEFAULT_STREAM, LATE_STREAM, ERRORS_STREAM);
    }

    @Override
    default Schema output(String stream, Schema input, Values values) {
        return stream.equals(LATE_STREAM) ? input : output(input, values);
    }

    /** What its default stream carries. */
    Meaning.Results results(InputMeanings inputs, Values values);

    @Override
    default Meaning meaning(String stream, InputMeanings inputs, Values values) {
        return stream.equals(LATE_STREAM) ? inputs.merged() : results(inputs, values);
    }

    @Override
    default Optional<List<String>> stateKey(Values values) {
        return Optional.of(values.names(WindowProperties.KEY));
    }

    @Override
    default Optional<String> timeField(Values values) {
        return WindowProperties.timeField(values);
    }

    @Override
    default boolean takesWholeInput(Values values) {
        return Stream.of(WindowProperties.WINDOW, WindowProperties.GAP, WindowProperties.WITHIN)
                .noneMatch(values::isSet);
    }

    @Override
    default Set<Property> inferable() {
        return Set.of(WindowProperties.ZONE);
    }

    /** A window in another zone would cut across those of its input. */
    @Override
    default Map<Property, Value> infer(InputMeanings inputs, Values values, Set<Property> setByUser) {
        return WindowResults.earlier(inputs)
                .flatMap(window -> WindowProperties.zoneName(window.windowing()))
                .map(zone -> Map.<Property, Value>of(WindowProperties.ZONE, new Value.Text(zone)))
                .orElse(Map.of());
    }
}
