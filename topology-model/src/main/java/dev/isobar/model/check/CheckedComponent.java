package dev.isobar.model.check;

import dev.isobar.model.Component;
import dev.isobar.model.Place;
import dev.isobar.model.Wire;
import dev.isobar.model.declaration.Caveat;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.StatefulType;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.own.OwnType;
import dev.isobar.model.schema.Schema;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A component with what the checks worked out about it.
 *
 * @param input the fields that reach it: empty for a source, and unknown while it has no usable input
 * @param tasks as set, or as Isobar chose
 * @param foundCaveat what a deeper check, such as of the user's code, found that a crash costs
 */
public record CheckedComponent(
        Component component, Values values, List<Wire> inputs, Optional<Schema> input, int tasks, Optional<Caveat> foundCaveat) {
    public CheckedComponent {
        inputs = List.copyOf(inputs);
    }

    public CheckedComponent(
            Component component, Values values, List<Wire> inputs, Optional<Schema> input, int tasks) {
        this(component, values, inputs, input, tasks, Optional.empty());
    }

    CheckedComponent with(Caveat caveat) {
        return new CheckedComponent(component, values, inputs, input, tasks, Optional.of(caveat));
    }

    public String id() {
        return component.id();
    }

    public ComponentType type() {
        return component.type();
    }

    public ComponentType.Role role() {
        return type().about().role();
    }

    public boolean isStateful() {
        return type() instanceof StatefulType;
    }

    /** Whether it is a step whose results are records of their own, as a window's are. */
    public boolean isHeadStep() {
        return type() instanceof StatefulType stateful && stateful.isHead(values);
    }

    /** The fields of one of its streams, where it has that stream and they are known. */
    public Optional<Schema> output(String stream) {
        if (!component.streams().contains(stream)) {
            return Optional.empty();
        }
        if (type() instanceof OwnType own) {
            return own.fieldsOf(stream, values);
        }
        return stream.equals(ComponentType.ERRORS_STREAM)
                ? Optional.of(ComponentType.ERRORS_SCHEMA)
                : input.map(schema -> type().output(stream, schema, values))
                        .filter(schema -> !schema.fields().isEmpty());
    }

    public Place at(Property property) {
        return at(property, 0);
    }

    public Place at(Property property, int row) {
        return new Place.AtProperty(id(), property.key(), row);
    }

    /** The files that it reads or writes, by the kind of property. */
    public Map<Property, Path> files(Property.Kind kind) {
        return type().properties().stream()
                .filter(property ->
                        property.kind() == kind && !values.get(property).isEmpty())
                .collect(Collectors.toMap(property -> property, property -> Path.of(values.text(property))));
    }
}
