package dev.isobar.model.edit;

import static java.util.stream.Collectors.toSet;

import dev.isobar.model.Component;
import dev.isobar.model.ConfigValue;
import dev.isobar.model.Group;
import dev.isobar.model.Grouping;
import dev.isobar.model.ParallelismField;
import dev.isobar.model.Position;
import dev.isobar.model.Settings;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.group.GroupLayout;
import dev.isobar.model.group.GroupOutline;
import dev.isobar.model.group.Use;
import dev.isobar.model.group.Uses;
import dev.isobar.model.layout.AutoLayout;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The changes that a user can make. An edit that no longer applies, such as a change to a deleted component, does
 * nothing.
 */
public final class Edits {
    private Edits() {}

    /** {@link Topology#freeId} gives an id that is not taken. */
    public static Edit add(Component component, Position position) {
        return new Edit("Add " + component.id(), topology -> {
            if (topology.hasId(component.id())) {
                return topology;
            }
            Component card = withOwnLastingId(component, topology);
            return move(Map.of(card.id(), position))
                    .apply(Uses.asDrawn(topology, drawn -> drawn.withComponents(plus(drawn.components(), card))));
        });
    }

    /** An edit of the form in which each use of a saved group is one card. */
    static Edit onDrawing(String name, UnaryOperator<Topology> change) {
        return new Edit(name, topology -> Uses.asDrawn(topology, change));
    }

    /** A renamed card keeps its old name as its lasting id, which a new card of that name must not share. */
    private static Component withOwnLastingId(Component card, Topology topology) {
        if (card.type() instanceof Use use) {
            return GroupEdits.withOwnState(card, use, topology);
        }
        return card.mayHaveCheckpoints() ? card.withLastingId(topology.freeLastingId(card.lastingId())) : card;
    }

    /** A group's cards move with the place that it has when it is folded. */
    public static Edit move(Map<String, Position> positions) {
        return onDrawing("Move", topology -> {
            Map<String, Position> moved = new HashMap<>(topology.positions());
            for (Group group : topology.groups()) {
                Position from = GroupOutline.anchorOf(topology, group);
                Position to = positions.getOrDefault(group.id(), from);
                group.cards()
                        .forEach(card -> moved.computeIfPresent(
                                card, (id, at) -> at.plus(to.x() - from.x(), to.y() - from.y())));
            }
            for (Component component : topology.components()) {
                Optional.ofNullable(positions.get(component.id()))
                        .ifPresent(position -> moved.put(component.id(), position));
            }
            return topology.withPositions(moved);
        });
    }

    /** Gives a position to each card that has none. It can take a second for a thousand cards. */
    public static Edit layOutUnplaced(AutoLayout layout) {
        return new Edit("Lay out", topology -> GroupLayout.complete(topology, layout));
    }

    /** Removes these components, uses and groups with their cards and wires, and these wires. */
    public static Edit delete(Set<String> ids, Set<Wire.Id> wires) {
        return new Edit("Delete", topology -> {
            Set<Wire.Id> drawnWires = wires.stream()
                    .flatMap(wire -> Uses.drawnWire(topology, wire).stream())
                    .collect(toSet());
            return Uses.asDrawn(topology, drawn -> without(drawn, GroupEdits.cardsOf(drawn, ids), drawnWires));
        });
    }

    static Topology without(Topology drawn, Set<String> components, Set<Wire.Id> wires) {
        Map<String, Position> positions = new HashMap<>(drawn.positions());
        positions.keySet().removeAll(components);
        return GroupEdits.without(drawn, components)
                .withPositions(positions)
                .withComponents(drawn.components().stream()
                        .filter(component -> !components.contains(component.id()))
                        .toList())
                .withWires(drawn.wires().stream()
                        .filter(wire -> !wires.contains(wire.id())
                                && !components.contains(wire.from())
                                && !components.contains(wire.to()))
                        .toList());
    }

    /** Wires a stream to a bolt. With its first input, a sink gets the key that keeps all of that stream's results. */
    public static Edit connect(Wire.Id id) {
        Edit wire = addWire(id);
        return new Edit(wire.name(), topology -> Inference.whenWired(topology, wire.apply(topology), id.to()));
    }

    /** The grouping is direct where the stream is, by key where the bolt keeps state by one, else a shuffle. */
    static Edit addWire(Wire.Id id) {
        return new Edit(
                "Connect " + id.from() + " to " + id.to(),
                topology -> Uses.drawnWire(topology, id)
                        .map(wire -> Uses.asDrawn(topology, drawn -> withWire(drawn, wire)))
                        .orElse(topology));
    }

    static Topology withWire(Topology drawn, Wire.Id id) {
        return drawn.component(id.to())
                .filter(target -> drawn.wire(id).isEmpty())
                .flatMap(target -> drawn.component(id.from())
                        .map(source -> source.type().isDirect(id.stream(), source.written())
                                ? Grouping.of(Grouping.Kind.DIRECT)
                                : usualGrouping(target)))
                .map(grouping ->
                        drawn.withWires(plus(drawn.wires(), new Wire(id.from(), id.stream(), id.to(), grouping))))
                .orElse(drawn);
    }

    /** The wires that leave by one port of a use are one drawn wire, and change together. */
    private static Topology changeWire(Topology topology, Wire.Id id, UnaryOperator<Wire> change) {
        Optional<Wire.Id> drawnId = Uses.drawnWire(topology, id);
        return Uses.asDrawn(
                topology,
                drawn -> mapWires(drawn, wire -> drawnId.equals(Optional.of(wire.id())) ? change.apply(wire) : wire));
    }

    public static Edit setGrouping(Wire.Id id, Grouping grouping) {
        return new Edit("Change grouping", topology -> changeWire(topology, id, wire -> wire.withGrouping(grouping)));
    }

    public static Edit setFusible(Wire.Id id, boolean allowed) {
        return new Edit("Change fusion", topology -> changeWire(topology, id, wire -> wire.withFusible(allowed)));
    }

    /**
     * If the component's key changes, inputs that still have their default grouping are regrouped. If the change
     * renames a field or a stream, its uses downstream follow too, and the same data is read.
     */
    public static Edit setProperty(String id, Property property, Value value) {
        return setProperty(id, property, value, true);
    }

    /** As {@link #setProperty}, where a new name is meant to find other data, as a new or proposed field's is. */
    public static Edit correctProperty(String id, Property property, Value value) {
        return setProperty(id, property, value, false);
    }

    private static Edit setProperty(String id, Property property, Value value, boolean keepsData) {
        return new Edit(
                "Change " + property.label().toLowerCase(Locale.ROOT),
                topology -> topology.component(id)
                        .filter(card -> card.type().properties().contains(property))
                        .map(card -> Inference.isImplied(topology, card, property, value)
                                ? change(topology, id, same -> card.without(property))
                                : FieldRenames.set(topology, card, property, value, keepsData))
                        .orElse(topology));
    }

    /** Changes a component's properties. Default groupings follow a changed key, and wires follow a renamed stream. */
    static Topology change(Topology topology, String id, UnaryOperator<Component> change) {
        return topology.component(id)
                .map(before -> {
                    Component after = change.apply(before);
                    return mapWires(
                            Rewiring.followStreamRename(mapComponent(topology, id, component -> after), before, after),
                            wire -> wire.to().equals(id) && wire.grouping().equals(usualGrouping(before))
                                    ? wire.withGrouping(usualGrouping(after))
                                    : wire);
                })
                .orElse(topology);
    }

    public static Edit setParallelism(String id, int executors, OptionalInt tasks) {
        return new Edit(
                "Change parallelism",
                topology -> mapComponent(topology, id, component -> component.withParallelism(executors, tasks)));
    }

    /** Renames a card, a use or a group. Does nothing where {@code newId} is taken. */
    public static Edit rename(String id, String newId) {
        Edit rename = onDrawing("Rename " + id, topology -> {
            UnaryOperator<String> renamed = name -> name.equals(id) ? newId : name;
            Map<String, Position> positions = new HashMap<>();
            topology.positions().forEach((name, position) -> positions.put(renamed.apply(name), position));
            return mapWires(
                            GroupEdits.map(
                                    mapComponent(topology, id, component -> component.renamed(newId)),
                                    group -> new Group(
                                            renamed.apply(group.id()),
                                            group.cards().stream().map(renamed).toList(),
                                            group.folded())),
                            wire -> wire.withId(
                                    new Wire.Id(renamed.apply(wire.from()), wire.stream(), renamed.apply(wire.to()))))
                    .withPositions(positions);
        });
        return new Edit(
                rename.name(),
                topology -> topology.hasId(id) && !topology.hasId(newId) ? rename.apply(topology) : topology);
    }

    /** Makes a card's name its lasting id. Safe only for a card that has no state anywhere. */
    public static Edit forgetFormerName(String id) {
        return new Edit("Rename " + id, topology -> mapComponent(topology, id, card -> card.withLastingId(id)));
    }

    /** {@code text} is as {@link Component#count} gives it. */
    public static Edit setCount(String id, ParallelismField count, String text) {
        return new Edit(
                "Change parallelism",
                topology -> mapComponent(topology, id, component -> component.withCount(count, text)));
    }

    public static Edit setShared(Property table, Value rows) {
        return new Edit(
                "Change " + table.label().toLowerCase(Locale.ROOT), topology -> topology.withShared(table, rows));
    }

    public static Edit setParameters(Map<String, String> parameters) {
        return new Edit("Change parameters", topology -> topology.withParameters(parameters));
    }

    public static Edit setGuarantee(Settings.Guarantee guarantee) {
        return new Edit(
                "Change guarantee",
                topology -> topology.withSettings(topology.settings().with(guarantee)));
    }

    /** Sets a key of one component's config or, with no component, of the topology's. No value removes the key. */
    public static Edit setConfig(Optional<String> component, String key, Optional<ConfigValue> value) {
        UnaryOperator<Settings> change =
                config -> value.map(set -> config.with(key, set)).orElseGet(() -> config.without(key));
        return new Edit(
                (value.isPresent() ? "Set " : "Remove ") + key,
                topology -> component
                        .map(id -> mapComponent(topology, id, card -> card.withConfig(change.apply(card.config()))))
                        .orElseGet(() -> topology.withSettings(change.apply(topology.settings()))));
    }

    static Grouping usualGrouping(Component target) {

        return target.type()
                .stateKey(target.written())
                .filter(key -> !key.isEmpty())
                .map(Grouping::fields)
                .orElse(Grouping.SHUFFLE);
    }

    static Topology mapComponent(Topology topology, String id, UnaryOperator<Component> change) {
        return topology.withComponents(topology.components().stream()
                .map(component -> component.id().equals(id) ? change.apply(component) : component)
                .toList());
    }

    static Topology mapWires(Topology topology, UnaryOperator<Wire> change) {
        return topology.withWires(topology.wires().stream().map(change).toList());
    }

    static <T> List<T> plus(List<T> list, T item) {
        return Stream.concat(list.stream(), Stream.of(item)).toList();
    }
}
