package dev.isobar.model.edit;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.Component;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.FieldReading;
import dev.isobar.model.declaration.FieldRename;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.schema.Schema;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** Keeps a card that renames a field at the same data, and carries the new name downstream as far as the field is passed on. */
public final class FieldRenames {
    private FieldRenames() {}

    /** Why a card's list of fields cannot take this value, where that renames a field and would change the data. */
    public static Optional<String> obstacle(
            CheckedTopology checked, CheckedComponent card, Property list, Value value) {
        return in(list, card.component().value(list), value)
                .filter(FieldRename::keepsData)
                .flatMap(rename -> inReading(card, list, rename)
                        .or(() -> replacingInput(checked, card, list, value, rename))
                        .or(() -> downstream(checked, card, rename))
                        .or(() -> GroupEdits.obstacle(
                                checked.topology(), Edits.setProperty(card.id(), list, value), rename.oldPath())));
    }

    private static Optional<String> inReading(CheckedComponent card, Property list, FieldRename rename) {
        if (list.kind() == Property.Kind.FIELDS && emits(card, rename.newPath())) {
            return Optional.of("It has a field named " + rename.newPath() + " already");
        }
        if (list.kind() != Property.Kind.FIELDS || readsByTitle(card, list)) {
            return Optional.empty();
        }

        boolean goesByName = rename.isOfMember() || card.type().readsInItsOwnWay(list);
        return Optional.of(
                        "This card may find " + rename.oldPath()
                                + " by its name. Rename it in a \"Select and rename\" after the card. To read other data, remove it and add another")
                .filter(unused -> goesByName);
    }

    /** A field with the name of one of the input's takes its place. If that starts or ends, later cards get other values. */
    private static Optional<String> replacingInput(
            CheckedTopology checked, CheckedComponent card, Property list, Value value, FieldRename rename) {
        if (checked.topology().wires().stream().noneMatch(wire -> wire.from().equals(card.id()))) {
            return Optional.empty();
        }
        if (emits(card, rename.newPath())) {
            return Optional.of("It would replace the input's " + rename.newPath()
                    + " for the cards after this one. If you mean that, remove it and add another");
        }
        return check(Edits.change(checked.topology(), card.id(), old -> old.with(list, value)))
                .component(card.id())
                .filter(renamed -> emits(renamed, rename.oldPath()))
                .map(
                        renamed -> "It replaces the input's " + rename.oldPath()
                                + ", which the cards after this one would read instead. If you mean that, remove it and add another");
    }

    private static boolean emits(CheckedComponent card, String field) {
        return card.output(ComponentType.DEFAULT_STREAM)
                .flatMap(output -> output.field(field))
                .isPresent();
    }

    /** Names the sinks that write a renamed field under its new name, since other programs may read the old one. */
    public static Optional<String> effectOnSinks(CheckedTopology before, CheckedTopology after, FieldRename rename) {
        List<String> sinks = after.inFileOrder().stream()
                .filter(card -> card.type().about().role() == ComponentType.Role.SINK
                        && !card.type().writesToLog())
                .filter(card -> !card.type().keepsWrittenNames())
                .filter(card -> gets(card, rename.newPath()) && !gets(card, rename.oldPath()))
                .map(CheckedComponent::id)
                .filter(id -> before.component(id)
                        .filter(was -> gets(was, rename.oldPath()))
                        .isPresent())
                .toList();
        return sinks.isEmpty()
                ? Optional.empty()
                : Optional.of("It is now written as " + rename.newPath() + " by " + String.join(", ", sinks)
                        + ". A \"Select and rename\" before a sink can keep " + rename.oldPath() + " there.");
    }

    private static boolean gets(CheckedComponent card, String path) {
        return FieldRename.pathsIn(card.input().orElse(Schema.EMPTY).fields()).contains(path);
    }

    private static Optional<String> downstream(CheckedTopology checked, CheckedComponent card, FieldRename rename) {
        Set<String> passing = new HashSet<>(Set.of(card.id()));
        for (CheckedComponent next : checked.components().values()) {
            if (next.inputs().stream().anyMatch(wire -> passing.contains(wire.from()))) {
                List<String> names = next.output(ComponentType.DEFAULT_STREAM)
                        .orElse(Schema.EMPTY)
                        .names();
                if (names.contains(rename.oldPath()) && names.contains(rename.newPath())) {
                    return Optional.of(next.id() + " has a field named " + rename.newPath() + " already");
                }
                if (names.contains(rename.oldPath()) || names.isEmpty()) {
                    passing.add(next.id());
                }
            }
        }
        return Optional.empty();
    }

    /** The rename that a new value of a property amounts to, if any. */
    public static Optional<FieldRename> in(Property list, Value before, Value after) {
        return FieldRename.between(fieldsIn(list, before), fieldsIn(list, after));
    }

    private static List<Field> fieldsIn(Property list, Value value) {
        if (value instanceof Value.Formulas formulas) {
            return formulas.formulas().stream().map(Value.Formula::field).toList();
        }
        if (value instanceof Value.Rows table) {
            return list.columns().stream()
                    .filter(column -> column.kind() == Property.Kind.FIELD_NAME)
                    .limit(1)
                    .flatMap(column ->
                            table.rows().stream().map(row -> Field.of(row.getOrDefault(column.key(), ""), Type.STRING)))
                    .toList();
        }
        return value instanceof Value.Fields fields ? fields.schema().fields() : List.of();
    }

    /** The drawing with one card's property set, and with all that depends on a name which that changes. */
    static Topology set(Topology topology, Component card, Property property, Value value, boolean keepsData) {
        CheckedTopology before = check(topology);
        UnaryOperator<FieldRename> meant = rename -> keepsData ? rename : rename.asCorrection();
        Component set = card.with(property, value);
        Component changed = in(property, card.value(property), value)
                .map(meant)
                .flatMap(rename -> before.component(card.id()).map(was -> withinCard(was, set, property, rename)))
                .orElse(set);
        return follow(
                before,
                Edits.change(topology, card.id(), unused -> changed),
                (target, rename) ->
                        card.type().choosesNames() && target.type().about().role() == ComponentType.Role.SINK
                                ? rename.asCorrection()
                                : meant.apply(rename));
    }

    private static Component withinCard(CheckedComponent was, Component card, Property list, FieldRename rename) {
        Map<Property, Value> changes = new HashMap<>(card.type().afterOwnRename(list, rename, card.written()));
        if (card.value(list) instanceof Value.Formulas now) {
            int row = new Schema(fieldsIn(list, now))
                    .names()
                    .indexOf(rename.newPath().replaceFirst("\\..*", ""));
            changes.put(list, new Value.Formulas(usesOf(rename).inFormulas(now.formulas(), row + 1)));
        } else if (list.kind() == Property.Kind.FIELDS) {
            changes.put(FieldReading.SPELLINGS, rename.inRows(card.value(FieldReading.SPELLINGS), FieldReading.FIELD));
            changes.put(
                    FieldReading.SOURCES,
                    (readsByTitle(was, list) ? rename : rename.asCorrection())
                            .listingTitle(card.value(FieldReading.SOURCES), FieldReading.FIELD, FieldReading.FROM));
        }
        return with(card, changes);
    }

    private static boolean readsByTitle(CheckedComponent card, Property list) {
        return card.type().properties().contains(FieldReading.SOURCES)
                && card.values().applies(FieldReading.SOURCES)
                && !card.type().readsInItsOwnWay(list);
    }

    private static Topology follow(
            CheckedTopology old, Topology after, BiFunction<Component, FieldRename, FieldRename> meant) {
        CheckedTopology now = check(after);
        Set<Wire.Id> followed = new HashSet<>();
        while (true) {
            // One step down at a time: only then is it known whether the next components pass the field on.
            Map<Wire.Id, FieldRename> step = new HashMap<>();
            for (Wire wire : now.topology().wires()) {
                Optional<Schema> carried = now.schema(wire);
                old.schema(wire)
                        .filter(was -> carried.isPresent() && !followed.contains(wire.id()))
                        .flatMap(was -> FieldRename.between(
                                was.fields(), carried.orElseThrow().fields()))
                        .ifPresent(rename -> step.put(wire.id(), rename));
            }
            if (step.isEmpty()) {
                return now.topology();
            }
            followed.addAll(step.keySet());
            now = check(apply(now.topology(), step, meant));
        }
    }

    private static Topology apply(
            Topology topology, Map<Wire.Id, FieldRename> step, BiFunction<Component, FieldRename, FieldRename> meant) {
        Map<String, FieldRename> targets = new HashMap<>();
        step.forEach((wire, rename) -> targets.put(wire.to(), rename));
        return Edits.mapWires(
                        topology,
                        wire -> Optional.ofNullable(step.get(wire.id()))
                                .map(rename -> wire.withGrouping(usesOf(rename).in(wire.grouping())))
                                .orElse(wire))
                .withComponents(topology.components().stream()
                        .map(card -> Optional.ofNullable(targets.get(card.id()))
                                .map(rename -> inTarget(card, meant.apply(card, rename)))
                                .orElse(card))
                        .toList());
    }

    private static Component inTarget(Component card, FieldRename rename) {
        Component using = usesOf(rename).in(card);
        return with(using, card.type().afterInputRename(rename, using.written()));
    }

    private static Component with(Component card, Map<Property, Value> changes) {
        Map<Property, Value> own = new HashMap<>(changes);
        own.keySet().retainAll(card.type().properties());
        return CardFixes.with(card, own);
    }

    private static FieldUses usesOf(FieldRename rename) {
        return new FieldUses(rename.oldPath(), rename.newPath());
    }

    private static CheckedTopology check(Topology topology) {
        return Checker.check(topology, Bindings.defaults(Path.of("")));
    }
}
