package dev.isobar.model;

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
import java.util.stream.Stream;

/**
 * One drawn topology. It may have problems; {@code Checker} finds them.
 *
 * @param name the file's name without {@code .topology.yaml}
 * @param parameters the default of each {@code ${name}}, in the order written
 * @param wires kept in the order of their targets, as the file has them
 * @param positions by component id; a file written by hand may lack some
 * @param shared the tables that belong to no card
 */
public record Topology(
        String name,
        Map<String, String> parameters,
        Settings settings,
        List<Component> components,
        List<Wire> wires,
        Map<String, Position> positions,
        List<Note> notes,
        Values shared) {

    public Topology {
        parameters = Collections.unmodifiableMap(new LinkedHashMap<>(parameters));
        components = List.copyOf(components);
        positions = Map.copyOf(positions);
        notes = List.copyOf(notes);
        Map<String, Integer> order = new HashMap<>();
        components.forEach(component -> order.put(component.id(), order.size()));
        wires = wires.stream()
                .sorted(Comparator.comparing(wire -> order.getOrDefault(wire.to(), -1)))
                .toList();
    }

    public static Topology empty(String name) {
        return new Topology(
                name, Map.of(), Settings.DEFAULT, List.of(), List.of(), Map.of(), List.of(), new Values(Map.of()));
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

    /** {@code wanted} if no component has that id, else the first free one of {@code wanted-2}, {@code wanted-3} ... */
    public String freeId(String wanted) {
        return free(wanted, components.stream().map(Component::id));
    }

    /** As {@link #freeId}, among the lasting ids. */
    public String freeLastingId(String wanted) {
        return free(wanted, components.stream().map(Component::lastingId));
    }

    private static String free(String wanted, Stream<String> ids) {
        Set<String> taken = ids.collect(Collectors.toSet());
        String id = wanted;
        for (int n = 2; taken.contains(id); n++) {
            id = wanted + "-" + n;
        }
        return id;
    }

    public Topology withName(String newName) {
        return new Topology(newName, parameters, settings, components, wires, positions, notes, shared);
    }

    public Topology withParameters(Map<String, String> newParameters) {
        return new Topology(name, newParameters, settings, components, wires, positions, notes, shared);
    }

    public Topology withSettings(Settings newSettings) {
        return new Topology(name, parameters, newSettings, components, wires, positions, notes, shared);
    }

    public Topology withComponents(List<Component> newComponents) {
        return new Topology(name, parameters, settings, newComponents, wires, positions, notes, shared);
    }

    public Topology withWires(List<Wire> newWires) {
        return new Topology(name, parameters, settings, components, newWires, positions, notes, shared);
    }

    public Topology withPositions(Map<String, Position> newPositions) {
        return new Topology(name, parameters, settings, components, wires, newPositions, notes, shared);
    }

    public Topology withNotes(List<Note> newNotes) {
        return new Topology(name, parameters, settings, components, wires, positions, newNotes, shared);
    }

    public Topology withShared(Property table, Value rows) {
        Map<Property, Value> changed = new HashMap<>(shared.all());
        changed.put(table, rows);
        changed.remove(table, table.fallback());
        return new Topology(name, parameters, settings, components, wires, positions, notes, new Values(changed));
    }
}
