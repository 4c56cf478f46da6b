package dev.isobar.model.check;

import dev.isobar.model.Component;
import dev.isobar.model.Place;
import dev.isobar.model.Wire;
import dev.isobar.model.declaration.Advice;
import dev.isobar.model.declaration.Caveat;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.StatefulType;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.meaning.InputMeanings;
import dev.isobar.model.meaning.Meaning;
import dev.isobar.model.own.OwnType;
import dev.isobar.model.schema.Schema;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A component with what the checks worked out about it.
 *
 * @param input the fields that reach it: empty for a source, and unknown while it has no usable input
 * @param meanings what each of its inputs carries
 * @param tasks as set, or as Isobar chose
 * @param foundCaveat what a deeper check, such as of the user's code, found that a crash costs
 */
public record CheckedComponent(
        Component component,
        Values values,
        List<Wire> inputs,
        Optional<Schema> input,
        List<Meaning> meanings,
        int tasks,
        Optional<Caveat> foundCaveat) {
    public CheckedComponent {
        inputs = List.copyOf(inputs);
        meanings = List.copyOf(meanings);
    }

    /** A component that is on no drawing. */
    public static CheckedComponent alone(Component component) {
        return new CheckedComponent(
                component, component.written(), List.of(), Optional.empty(), List.of(), 1, Optional.empty());
    }

    /** With the values that its input calls for in effect. */
    CheckedComponent withInferred() {
        Map<Property, Value> all = new HashMap<>(values.all());
        all.putAll(inferred());
        return new CheckedComponent(component, new Values(all), inputs, input, meanings, tasks, foundCaveat);
    }

    CheckedComponent with(Caveat caveat) {
        return new CheckedComponent(component, values, inputs, input, meanings, tasks, Optional.of(caveat));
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

    /** What the tuples of one of its streams stand for. */
    public Meaning meaning(String stream) {
        if (output(stream).isEmpty()) {
            return Meaning.UNKNOWN;
        }
        boolean madeHere = role() == ComponentType.Role.SOURCE || stream.equals(ComponentType.ERRORS_STREAM);
        return madeHere && !(type() instanceof OwnType) ? Meaning.RECORDS : type().meaning(stream, arriving(), values);
    }

    public InputMeanings arriving() {
        return new InputMeanings(id(), input.orElse(Schema.EMPTY), meanings);
    }

    /** The values that are in effect because its input calls for them, and the user has set no other. */
    public Map<Property, Value> inferred() {
        if (type().inferable().isEmpty()) {
            return Map.of();
        }
        Set<Property> set = component.setByUser();
        Map<Property, Value> inferred = new HashMap<>(type().infer(arriving(), values, set));
        inferred.keySet().removeAll(set);
        return inferred;
    }

    /** Where its settings contradict what its input means. Its properties must be sound. */
    public List<Advice> advice() {
        return type().advise(arriving(), values, component.setByUser());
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
