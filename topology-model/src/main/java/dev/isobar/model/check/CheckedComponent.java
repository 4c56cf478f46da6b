package dev.isobar.model.check;

import dev.isobar.model.Component;
import dev.isobar.model.Place;
import dev.isobar.model.Wire;
import dev.isobar.model.declaration.Advice;
import dev.isobar.model.declaration.Caveat;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.ConnectionType;
import dev.isobar.model.declaration.EngineHost;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.meaning.InputMeanings;
import dev.isobar.model.meaning.Meaning;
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

    /** With the inferred values applied, and the defaults for properties that do not apply. */
    CheckedComponent withInferred() {

        return new CheckedComponent(
                component, values.with(inferred()).withoutHidden(), inputs, input, meanings, tasks, foundCaveat);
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

    public boolean isSource() {
        return role() == ComponentType.Role.SOURCE;
    }

    /** Whether it is a source whose input comes to an end. */
    public boolean isFinite() {
        return type().isFinite(values);
    }

    public boolean isStateful() {
        return type().host().isStateful();
    }

    public boolean isWindowed() {
        return type().host() == EngineHost.WINDOWED_STEP;
    }

    /** Whether it is a plain Storm spout or bolt, which no host of the engine runs. */
    public boolean isRaw() {
        return type().host() == EngineHost.NONE;
    }

    /**
     * Whether it is a step that starts new tuple trees, as a spout does. The results of windows and timers get record
     * ids of their own, and are sent until they are acked.
     */
    public boolean isHeadStep() {
        return isWindowed() || type().timeField(values).isPresent();
    }

    /** The fields of one of its streams, where it has that stream and they are known. */
    public Optional<Schema> output(String stream) {
        if (!component.streams().contains(stream)) {
            return Optional.empty();
        }
        return stream.equals(ComponentType.ERRORS_STREAM) && !isRaw()
                ? Optional.of(ComponentType.ERRORS_SCHEMA)
                : input.map(schema -> type().output(stream, schema, values))
                        .filter(schema -> !schema.fields().isEmpty());
    }

    /** What the tuples of one of its streams stand for. */
    public Meaning meaning(String stream) {
        if (output(stream).isEmpty()) {
            return Meaning.UNKNOWN;
        }
        boolean madeHere = isSource() || stream.equals(ComponentType.ERRORS_STREAM);
        return madeHere && !isRaw() ? Meaning.RECORDS : type().meaning(stream, arriving(), values);
    }

    public InputMeanings arriving() {
        return new InputMeanings(id(), input.orElse(Schema.EMPTY), meanings);
    }

    /** The values inferred from its input, for the properties that the user has not set. */
    public Map<Property, Value> inferred() {
        if (type().inferable().isEmpty()) {
            return Map.of();
        }
        Set<Property> set = component.setByUser();
        Map<Property, Value> inferred = new HashMap<>(type().infer(arriving(), values, set));
        inferred.keySet().removeAll(set);
        return inferred;
    }

    /** Warnings about settings that contradict what its input means. Its properties must have no errors. */
    public List<Advice> advice() {
        return type().advise(arriving(), values, component.setByUser());
    }

    Problem error(String message) {
        return Problem.error(new Place.AtComponent(id()), message);
    }

    public Place at(Property property) {
        return at(property, 0);
    }

    /** What comes from a named connection is at the choice of that connection. */
    public Place at(Property property, int row) {
        return comesFromConnection(property, row)
                ? new Place.AtProperty(id(), ConnectionType.CHOICE.key(), 0)
                : new Place.AtProperty(id(), property.key(), row);
    }

    /** Whether a property, or that row of a table, is its named connection's to set. */
    public boolean comesFromConnection(Property property, int row) {
        if (ConnectedCards.choiceOf(component).isEmpty()
                || type().connectionType()
                        .filter(type -> type.properties().contains(property))
                        .isEmpty()) {
            return false;
        }
        return component.value(property) instanceof Value.Rows own
                ? row >= own.rows().size() && row < values.rows(property).size()
                : !component.properties().containsKey(property.key());
    }

    /** The files that it reads or writes, by the kind of property. */
    public Map<Property, Path> files(Property.Kind kind) {
        return type().properties().stream()
                .filter(property -> property.kind() == kind && values.isSet(property))
                .collect(Collectors.toMap(property -> property, property -> Path.of(values.text(property))));
    }
}
