package dev.isobar.model.edit;

import static java.util.stream.Collectors.toSet;

import dev.isobar.model.Component;
import dev.isobar.model.Group;
import dev.isobar.model.Position;
import dev.isobar.model.Settings;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.declaration.Placeholder;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.model.group.Use;
import dev.isobar.model.group.Uses;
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

    /**
     * These components, groups and notes, with the wires between them and the parameters and connections that they use. Cards that are
     * taken out of a use become ordinary cards.
     */
    public static Topology copy(Topology topology, Set<String> ids, Set<Integer> notes) {
        Topology source = topology;
        for (String id : ids) {
            while (source.uses().around(id).isPresent()) {
                source = GroupEdits.detach(Uses.drawnId(source, id)).apply(source);
            }
        }
        Topology drawn = Uses.drawn(source);
        Set<String> cards = GroupEdits.cardsOf(drawn, ids);
        Set<String> others = drawn.components().stream()
                .map(Component::id)
                .filter(id -> !cards.contains(id))
                .collect(toSet());
        Topology part = Edits.without(drawn, others, Set.of())
                .withGroups(topology.groups().stream()
                        .filter(group -> cards.containsAll(group.cards()))
                        .toList())
                .withSettings(Settings.DEFAULT)
                .withNotes(IntStream.range(0, topology.notes().size())
                        .filter(notes::contains)
                        .mapToObj(topology.notes()::get)
                        .toList());
        Topology whole = ConnectionEdits.selfContained(Uses.expand(part));
        Map<String, String> used = new LinkedHashMap<>(topology.parameters());
        used.keySet().retainAll(parametersOf(whole));
        return whole.withParameters(used);
    }

    /** The parameters that a topology's cards and settings name, whether or not it has them. */
    public static List<String> parametersOf(Topology topology) {
        Topology bare = Uses.settled(topology).ungrouped().withNotes(List.of()).withParameters(Map.of());
        return Placeholder.namesIn(TopologyFile.spell(bare)).stream().distinct().toList();
    }

    /** Adds a clipping, shifted. A name that is taken gets a number, and a parameter or connection that exists keeps its value. */
    public static Edit paste(Topology clipping, int dx, int dy) {
        Topology drawn = Uses.drawn(clipping);
        return new Edit("Paste", topology -> {
            Map<String, String> parameters = new LinkedHashMap<>(topology.parameters());
            clipping.parameters().forEach(parameters::putIfAbsent);
            Topology pasted = ConnectionEdits.adopt(clipping, topology.withParameters(parameters));
            Map<String, String> names = new HashMap<>();
            for (Component component : drawn.components()) {
                String id = freeId(pasted, component.id());
                names.put(component.id(), id);
                Position at = drawn.positions().getOrDefault(component.id(), new Position(0, 0));
                // A card that was cut and pasted keeps its lasting id, and so its state.
                Component card = id.equals(component.id()) ? component : copyOf(component, id);
                pasted = Edits.add(card, at.plus(dx, dy)).apply(pasted);
            }
            for (Group group : drawn.groups()) {
                List<String> cards = group.cards().stream().map(names::get).toList();
                pasted = pasted.withGroups(
                        Edits.plus(pasted.groups(), new Group(freeId(pasted, group.id()), cards, group.folded())));
            }
            List<Wire> wires = new ArrayList<>();
            for (Wire wire : drawn.wires()) {
                String from = names.get(wire.from());
                String to = names.get(wire.to());
                if (from != null && to != null) {
                    wires.add(wire.withId(new Wire.Id(from, wire.stream(), to)));
                }
            }
            return Uses.asDrawn(
                            pasted,
                            all -> all.withWires(Stream.concat(all.wires().stream(), wires.stream())
                                    .toList()))
                    .withNotes(Stream.concat(
                                    topology.notes().stream(),
                                    clipping.notes().stream().map(note -> note.moved(dx, dy)))
                            .toList());
        });
    }

    private static String freeId(Topology topology, String wanted) {
        return topology.freeId(wanted).equals(wanted)
                ? wanted
                : topology.freeId(wanted.replaceFirst("(?<=.)-\\d{1,3}$", ""));
    }

    private static Component copyOf(Component card, String id) {
        return Use.in(card)
                .map(use -> use.withoutLastingIds().on(card))
                .orElse(card)
                .withId(id);
    }
}
