package dev.isobar.model.edit;

import static java.util.stream.Collectors.toSet;

import dev.isobar.model.Component;
import dev.isobar.model.Position;
import dev.isobar.model.Settings;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.declaration.Placeholder;
import dev.isobar.model.file.TopologyFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Copy and paste. A clipping is a topology of its own, so that it can travel as the text of a topology file. */
public final class Clippings {
    private Clippings() {}

    /** These components and notes, with the wires between them and the parameters that they use. */
    public static Topology copy(Topology topology, Set<String> components, Set<Integer> notes) {
        Set<String> others = topology.components().stream()
                .map(Component::id)
                .filter(id -> !components.contains(id))
                .collect(toSet());
        Topology part = Edits.delete(others, Set.of())
                .apply(topology)
                .withSettings(Settings.DEFAULT)
                .withParameters(Map.of())
                .withNotes(IntStream.range(0, topology.notes().size())
                        .filter(notes::contains)
                        .mapToObj(topology.notes()::get)
                        .toList());
        Map<String, String> used = new LinkedHashMap<>(topology.parameters());
        used.keySet().retainAll(Placeholder.namesIn(TopologyFile.spell(part)));
        return part.withParameters(used);
    }

    /** Adds a clipping, shifted. A name that is taken gets a number, and a parameter that exists keeps its value. */
    public static Edit paste(Topology clipping, int dx, int dy) {
        return new Edit("Paste", topology -> {
            Map<String, String> parameters = new LinkedHashMap<>(topology.parameters());
            clipping.parameters().forEach(parameters::putIfAbsent);
            Topology pasted = topology.withParameters(parameters);
            Map<String, String> names = new HashMap<>();
            for (Component component : clipping.components()) {
                String id = pasted.component(component.id()).isEmpty()
                        ? component.id()
                        : pasted.freeId(component.id().replaceFirst("(?<=.)-\\d{1,3}$", ""));
                names.put(component.id(), id);
                Position at = clipping.positions().getOrDefault(component.id(), new Position(0, 0));
                // A card that was cut and pasted keeps its lasting id, and so its state.
                Component card = id.equals(component.id()) ? component : component.withId(id);
                pasted = Edits.add(card, at.plus(dx, dy)).apply(pasted);
            }
            List<Wire> wires = new ArrayList<>(pasted.wires());
            for (Wire wire : clipping.wires()) {
                String from = names.get(wire.from());
                String to = names.get(wire.to());
                if (from != null && to != null) {
                    wires.add(wire.withId(new Wire.Id(from, wire.stream(), to)));
                }
            }
            return pasted.withWires(wires)
                    .withNotes(Stream.concat(
                                    topology.notes().stream(),
                                    clipping.notes().stream().map(note -> note.moved(dx, dy)))
                            .toList());
        });
    }
}
