package dev.isobar.app.canvas.diagram;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.group.GroupOutline;
import dev.isobar.model.group.Outlet;
import dev.isobar.model.group.Use;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The one card that shows a folded group, and what its ports stand for. */
final class FoldedCard {
    private final GroupOutline group;
    private final Map<String, DiagramCard> cards = new LinkedHashMap<>();
    private final List<DiagramWire> wires;
    private final Map<String, List<Wire.Id>> inputs;
    private final Map<String, List<Outlet>> ports = new LinkedHashMap<>();

    /** {@code wires} has those with at least one end in the group. */
    FoldedCard(GroupOutline group, List<DiagramCard> inside, List<DiagramWire> wires) {
        this.group = group;
        this.wires = wires;
        inputs = wires.stream().map(DiagramWire::id).collect(groupingBy(Wire.Id::to));
        inside.forEach(card -> cards.put(card.id(), card));
        ports.putAll(group.outputs());
        Map<String, List<String>> streams = new LinkedHashMap<>();
        inside.forEach(card -> streams.put(card.id(), group.savedGroup().isEmpty() ? card.streams() : List.of()));
        Outlet.portsOf(streams, wires.stream().map(DiagramWire::id).toList()).forEach((name, outlet) -> {
            if (portOf(outlet).isEmpty()) {
                ports.put(Topology.free(name, ports.keySet().stream()), List.of(outlet));
            }
        });
    }

    boolean isUse() {
        return group.savedGroup().isPresent();
    }

    Optional<String> portOf(Outlet outlet) {
        return ports.keySet().stream()
                .filter(port -> outlets(port).contains(outlet))
                .findFirst();
    }

    List<Outlet> outlets(String port) {
        return ports.getOrDefault(port, List.of());
    }

    /** The card that a new wire reaches: one with no input yet, or else one that has an input from outside. */
    Optional<String> entry() {
        return cards.values().stream()
                .filter(DiagramCard::takesInput)
                .map(DiagramCard::id)
                .filter(id -> inputsOf(id).allMatch(this::isFromOutside)
                        || inputsOf(id).anyMatch(this::isFromOutside))
                .min(Comparator.comparing(id -> inputsOf(id).findAny().isPresent()));
    }

    private Stream<Wire.Id> inputsOf(String card) {
        return inputs.getOrDefault(card, List.of()).stream();
    }

    private boolean isFromOutside(Wire.Id wire) {
        return !cards.containsKey(wire.from());
    }

    DiagramCard card() {
        List<String> streams = List.copyOf(ports.keySet());
        return new DiagramCard(
                group.id(),
                GroupOutline.anchorOf(cards.values().stream().map(DiagramCard::position)),
                entry().isEmpty()
                        ? ComponentType.Role.SOURCE
                        : streams.stream().allMatch(ComponentType.ERRORS_STREAM::equals)
                                ? ComponentType.Role.SINK
                                : ComponentType.Role.STEP,
                isUse() ? Use.ICON : Folding.GROUP_ICON,
                group.savedGroup()
                        .map(name -> "Use of " + name)
                        .orElse("Group of " + group.members().size()),
                cards.values().stream().mapToInt(DiagramCard::executors).sum(),
                group.values().entrySet().stream()
                        .map(value -> value.getKey() + "=" + value.getValue())
                        .collect(joining(" ")),
                group.members().stream().map(group::nameOf).collect(joining(", ")),
                streams,
                marker(),
                cards.values().stream().flatMap(card -> card.caveat().stream()).findFirst());
    }

    /** Names each card inside that has a problem or, in a comparison, differs. */
    private Optional<Marker> marker() {
        List<Map.Entry<String, Marker>> found = Stream.concat(
                        cards.values().stream()
                                .flatMap(card -> card.marker().stream().map(marker -> Map.entry(card.id(), marker))),
                        wires.stream()
                                .filter(wire -> !isFromOutside(wire.id())
                                        && cards.containsKey(wire.id().to()))
                                .flatMap(wire -> wire.marker().stream()
                                        .map(marker -> Map.entry(wire.id().to(), marker))))
                .toList();
        if (found.isEmpty()) {
            return Optional.empty();
        }
        List<Marker.Change> changes = found.stream()
                .flatMap(entry -> entry.getValue().change().stream())
                .toList();
        boolean allAdded = cards.values().stream()
                .allMatch(card -> card.marker().flatMap(Marker::change).equals(Optional.of(Marker.Change.ADDED)));
        return Optional.of(new Marker(
                found.stream().anyMatch(entry -> entry.getValue().error()),
                found.stream()
                        .map(entry -> group.nameOf(entry.getKey()) + ": "
                                + entry.getValue().text())
                        .collect(joining("\n")),
                changes.stream().findAny().map(any -> allAdded ? Marker.Change.ADDED : Marker.Change.CHANGED)));
    }
}
