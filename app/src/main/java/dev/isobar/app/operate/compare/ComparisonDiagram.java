package dev.isobar.app.operate.compare;

import dev.isobar.app.canvas.diagram.Diagram;
import dev.isobar.app.canvas.diagram.DiagramCard;
import dev.isobar.app.canvas.diagram.DiagramWire;
import dev.isobar.app.canvas.diagram.Diagrams;
import dev.isobar.app.canvas.diagram.Marker;
import dev.isobar.app.operate.compiled.CompiledDiagram;
import dev.isobar.model.Position;
import dev.isobar.model.Wire;
import dev.isobar.model.layout.CardSize;
import dev.isobar.workflows.compare.Comparison;
import dev.isobar.workflows.compare.Comparison.Difference;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Draws a comparison: the drawing, plus the cards and wires that only the deployed topology has, and a marker on each
 * difference.
 */
final class ComparisonDiagram {
    private final Diagram drawn;
    private final Diagram deployed;
    private final Map<String, Difference> cardChanges;
    private final Map<Wire.Id, Difference> wireChanges;

    /** Blocks. */
    ComparisonDiagram(Comparison comparison) {
        drawn = Diagrams.of(comparison.drawing());
        deployed = CompiledDiagram.of(comparison.deployed());
        cardChanges = comparison.cards();
        wireChanges = comparison.wires();
    }

    static Marker.Change changeOf(Difference difference) {
        return switch (difference.kind()) {
            case ADDED -> Marker.Change.ADDED;
            case REMOVED -> Marker.Change.REMOVED;
            case CHANGED -> Marker.Change.CHANGED;
        };
    }

    Diagram draw() {
        List<DiagramCard> cards = new ArrayList<>();
        drawn.cards().values().forEach(card -> cards.add(marked(card, ports(card))));
        // A removed card goes to a row below the drawing, where no wire of the drawing runs.
        int row = drawn.cards().values().stream()
                        .mapToInt(card -> card.position().y())
                        .max()
                        .orElse(0)
                + CardSize.HEIGHT
                + 4 * CardSize.GRID;
        for (DiagramCard card : deployed.cards().values()) {
            if (!drawn.cards().containsKey(card.id()) && cardChanges.containsKey(card.id())) {
                Position place = Diagram.of(cards, List.of())
                        .freePlace(new Position(card.position().x(), row));
                cards.add(marked(card.at(place), card.streams()));
            }
        }
        Map<Wire.Id, DiagramWire> wires = new LinkedHashMap<>();
        drawn.links().forEach(wire -> wires.put(wire.id(), wire));
        deployed.links().stream()
                .filter(wire -> wireChanges.containsKey(wire.id()))
                .forEach(wire -> wires.putIfAbsent(wire.id(), wire));
        wires.replaceAll((id, wire) -> new DiagramWire(
                id,
                wire.label(),
                Optional.ofNullable(wireChanges.get(id)).map(ComparisonDiagram::marker),
                wire.fused()));
        return Diagram.of(cards, List.copyOf(wires.values())).with(List.of(), drawn.schemas());
    }

    /** The card's own streams, and those that only a removed wire starts from. */
    private List<String> ports(DiagramCard card) {
        return Stream.concat(
                        card.streams().stream(),
                        deployed.wiresAt(card.id())
                                .filter(wire -> wire.from().equals(card.id()) && wireChanges.containsKey(wire))
                                .map(Wire.Id::stream))
                .distinct()
                .toList();
    }

    /** The change is spelled out on the card, in place of its fields. */
    private DiagramCard marked(DiagramCard card, List<String> streams) {
        Optional<Difference> found = Optional.ofNullable(cardChanges.get(card.id()));
        return new DiagramCard(
                card.id(),
                card.position(),
                card.role(),
                card.icon(),
                found.map(shown -> changeOf(shown).word() + " · " + card.kind()).orElse(card.kind()),
                card.executors(),
                card.summary(),
                found.map(Difference::details)
                        .filter(details -> !details.isEmpty())
                        .map(details -> String.join("; ", details))
                        .orElse(card.fields()),
                streams,
                found.map(ComparisonDiagram::marker),
                card.caveat());
    }

    private static Marker marker(Difference difference) {
        Marker.Change change = changeOf(difference);
        return Marker.of(change, (change.word() + "\n" + String.join("\n", difference.details())).strip());
    }
}
