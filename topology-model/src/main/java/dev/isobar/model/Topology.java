package dev.isobar.model;

import dev.isobar.model.connection.KnownConnections;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One drawn topology. It may have problems; {@code Checker} finds them. It is flat: each use of a saved group is here as
 * that group's cards.
 *
 * @param name the file's name without {@code .topology.yaml}
 * @param parameters the default of each {@code ${name}}, in the order written
 * @param wires kept in the order of their targets, as the file has them
 * @param positions by component id; a file written by hand may lack some
 * @param shared the tables that belong to no card
 * @param uses which of the cards came from saved groups
 * @param connections those that its cards can choose. Its file has only its own
 */
public record Topology(
        String name,
        Map<String, String> parameters,
        Settings settings,
        List<Component> components,
        List<Wire> wires,
        Map<String, Position> positions,
        List<Note> notes,
        Values shared,
        List<Group> groups,
        ExpandedUses uses,
        KnownConnections connections) {

    public Topology {
        parameters = Collections.unmodifiableMap(new LinkedHashMap<>(parameters));
        components = List.copyOf(components);
        positions = Map.copyOf(positions);
        notes = List.copyOf(notes);
        groups = List.copyOf(groups);
        Map<String, Integer> order = new HashMap<>();
        components.forEach(component -> order.put(component.id(), order.size()));
        wires = wires.stream()
                .sorted(Comparator.comparing(wire -> order.getOrDefault(wire.to(), -1)))
                .toList();
    }

    public static Topology empty(String name) {
        return new Topology(
                name,
                Map.of(),
                Settings.DEFAULT,
                List.of(),
                List.of(),
                Map.of(),
                List.of(),
                new Values(Map.of()),
                List.of(),
                ExpandedUses.NONE,
                KnownConnections.NONE);
    }

    public Optional<Component> component(String id) {
        return components.stream()
                .filter(component -> component.id().equals(id))
                .findFirst();
    }

    public Optional<Wire> wire(Wire.Id id) {
        return wires.stream().filter(wire -> wire.id().equals(id)).findFirst();
    }

    /** The wires into each component that has any, by its id. */
    public Map<String, List<Wire>> inputs() {
        return wires.stream().collect(Collectors.groupingBy(Wire::to));
    }

    public Optional<Group> group(String id) {
        return groups.stream().filter(group -> group.id().equals(id)).findFirst();
    }

    /** The group that a card, or a use of a saved group, is in. */
    public Optional<Group> groupAround(String card) {
        return groups.stream().filter(group -> group.cards().contains(card)).findFirst();
    }

    /** Whether a card, a group or a use of a saved group has this name. */
    public boolean hasId(String id) {
        return ids().anyMatch(id::equals);
    }

    /** {@code wanted} if nothing has that id, else the first free one of {@code wanted-2}, {@code wanted-3} ... */
    public String freeId(String wanted) {
        return free(wanted, withPrefixes(ids()));
    }

    /** As {@link #freeId}, among the lasting ids. */
    public String freeLastingId(String wanted) {
        return free(wanted, components.stream().map(Component::lastingId));
    }

    private Stream<String> ids() {
        return Stream.of(
                        components.stream().map(Component::id),
                        groups.stream().map(Group::id),
                        uses.all().stream().map(ExpandedUses.Entry::id))
                .flatMap(ids -> ids);
    }

    /** Adds {@code a} for {@code a.b}, since a use of that name would give its cards such ids. */
    public static Stream<String> withPrefixes(Stream<String> ids) {
        return ids.flatMap(id -> IntStream.rangeClosed(0, id.length())
                .filter(end -> end == id.length() || id.charAt(end) == '.')
                .mapToObj(end -> id.substring(0, end)));
    }

    /** As {@link #freeId}, among these ids. */
    public static String free(String wanted, Stream<String> ids) {
        Set<String> taken = ids.collect(Collectors.toSet());
        String id = wanted;
        for (int n = 2; taken.contains(id); n++) {
            id = wanted + "-" + n;
        }
        return id;
    }

    public Topology withName(String newName) {
        return new Topology(
                newName, parameters, settings, components, wires, positions, notes, shared, groups, uses, connections);
    }

    public Topology withParameters(Map<String, String> newParameters) {
        return new Topology(
                name, newParameters, settings, components, wires, positions, notes, shared, groups, uses, connections);
    }

    public Topology withSettings(Settings newSettings) {
        return new Topology(
                name, parameters, newSettings, components, wires, positions, notes, shared, groups, uses, connections);
    }

    public Topology withComponents(List<Component> newComponents) {
        return new Topology(
                name, parameters, settings, newComponents, wires, positions, notes, shared, groups, uses, connections);
    }

    public Topology withWires(List<Wire> newWires) {
        return new Topology(
                name, parameters, settings, components, newWires, positions, notes, shared, groups, uses, connections);
    }

    public Topology withPositions(Map<String, Position> newPositions) {
        return new Topology(
                name, parameters, settings, components, wires, newPositions, notes, shared, groups, uses, connections);
    }

    public Topology withNotes(List<Note> newNotes) {
        return new Topology(
                name, parameters, settings, components, wires, positions, newNotes, shared, groups, uses, connections);
    }

    public Topology withGroups(List<Group> newGroups) {
        return new Topology(
                name, parameters, settings, components, wires, positions, notes, shared, newGroups, uses, connections);
    }

    public Topology withUses(ExpandedUses newUses) {
        return new Topology(
                name, parameters, settings, components, wires, positions, notes, shared, groups, newUses, connections);
    }

    /** The same cards, as if each were drawn by hand. */
    public Topology ungrouped() {
        return withGroups(List.of()).withUses(ExpandedUses.NONE);
    }

    public Topology withConnections(KnownConnections newConnections) {
        return new Topology(
                name, parameters, settings, components, wires, positions, notes, shared, groups, uses, newConnections);
    }

    public Topology withShared(Property table, Value rows) {
        Map<Property, Value> changed = new HashMap<>(shared.all());
        changed.put(table, rows);
        changed.remove(table, table.fallback());
        return new Topology(
                name,
                parameters,
                settings,
                components,
                wires,
                positions,
                notes,
                new Values(changed),
                groups,
                uses,
                connections);
    }
}
