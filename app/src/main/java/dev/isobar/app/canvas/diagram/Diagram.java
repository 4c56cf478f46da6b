package dev.isobar.app.canvas.diagram;

import static java.util.Objects.requireNonNull;

import dev.isobar.model.Note;
import dev.isobar.model.Position;
import dev.isobar.model.Wire;
import dev.isobar.model.layout.CardSize;
import dev.isobar.model.schema.Schema;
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
import javafx.geometry.Point2D;

/**
 * Cards and the wires between them. A wire with an end that is not a card is left out.
 *
 * @param schemas the fields at each port where they are known
 */
public record Diagram(
        Map<String, DiagramCard> cards, List<DiagramWire> links, List<Note> notes, Map<Port, Schema> schemas) {
    public static final Diagram EMPTY = of(List.of(), List.of());

    public static Diagram of(List<DiagramCard> cards, List<DiagramWire> links) {
        Map<String, DiagramCard> byId = new LinkedHashMap<>();
        cards.forEach(card -> byId.put(card.id(), card));
        return new Diagram(
                Collections.unmodifiableMap(byId),
                links.stream()
                        .filter(wire -> byId.containsKey(wire.id().from())
                                && byId.containsKey(wire.id().to()))
                        .toList(),
                List.of(),
                Map.of());
    }

    public Diagram with(List<Note> newNotes, Map<Port, Schema> newSchemas) {
        return new Diagram(cards, links, newNotes, newSchemas);
    }

    public static Position snap(double x, double y) {
        return new Position(
                (int) Math.round(x / CardSize.GRID) * CardSize.GRID,
                (int) Math.round(y / CardSize.GRID) * CardSize.GRID);
    }

    public DiagramCard card(String id) {
        return requireNonNull(cards.get(id));
    }

    /** The topmost card within {@code reach} of a point. */
    public Optional<DiagramCard> cardAt(Point2D point, double reach) {
        return cards.values().stream()
                .filter(card ->
                        card.bounds().intersects(point.getX() - reach, point.getY() - reach, 2 * reach, 2 * reach))
                .reduce((lower, upper) -> upper);
    }

    public Diagram moved(Selection selection, int dx, int dy) {
        List<DiagramCard> movedCards = cards.values().stream()
                .map(card -> selection.cards().contains(card.id())
                        ? card.at(card.position().plus(dx, dy))
                        : card)
                .toList();
        List<Note> movedNotes = IntStream.range(0, notes.size())
                .mapToObj(index ->
                        selection.notes().contains(index) ? notes.get(index).moved(dx, dy) : notes.get(index))
                .toList();
        return of(movedCards, links).with(movedNotes, schemas);
    }

    public Stream<Wire.Id> wiresAt(String card) {
        return links.stream()
                .map(DiagramWire::id)
                .filter(wire -> wire.from().equals(card) || wire.to().equals(card));
    }

    /** The first place at or below {@code wanted} where a new card covers no other. */
    public Position freePlace(Position wanted) {
        return wanted.plus(0, offsetToFreeSpace(List.of(wanted)));
    }

    /** How far down new cards or notes must go from these places to cover nothing. */
    public int offsetToFreeSpace(List<Position> wanted) {
        List<Position> taken = Stream.concat(
                        cards.values().stream().map(DiagramCard::position),
                        notes.stream().map(Note::position))
                .toList();
        return IntStream.iterate(0, down -> down + CardSize.HEIGHT + 3 * CardSize.GRID)
                .filter(down -> wanted.stream()
                        .noneMatch(at -> taken.stream()
                                .anyMatch(other -> Math.abs(other.x() - at.x()) < CardSize.WIDTH
                                        && Math.abs(other.y() - at.y() - down) < CardSize.HEIGHT)))
                .findFirst()
                .orElseThrow();
    }

    /**
     * The new positions when a card is dropped on a wire. If the wire is too short, the card at its end moves over, and
     * so does each card that is then too near: a later one in its row, or one that it feeds.
     */
    public Map<String, Position> roomFor(String id, Position dropped, Wire.Id wire) {
        Position from = card(wire.from()).position();
        Position to = card(wire.to()).position();
        if (to.x() <= from.x()) {
            return Map.of(id, dropped);
        }
        int step = CardSize.WIDTH + CardSize.GAP;
        int x = Math.max(from.x() + step, Math.min(dropped.x(), to.x() - step));
        int shift = Math.max(0, x + step - to.x());
        Position at = new Position(x, Math.abs(dropped.y() - to.y()) < CardSize.HEIGHT / 2 ? to.y() : dropped.y());
        Set<List<String>> wired = links.stream()
                .map(link -> List.of(link.id().from(), link.id().to()))
                .collect(Collectors.toSet());
        Map<String, Position> places = new HashMap<>(Map.of(id, at));
        List<DiagramCard> later = cards.values().stream()
                .filter(card ->
                        shift > 0 && card.position().x() >= to.x() && !card.id().equals(id))
                .sorted(Comparator.comparingInt(card -> card.position().x()))
                .toList();
        for (DiagramCard card : later) {
            Position was = card.position();
            boolean inTheWay = places.entrySet().stream()
                    .anyMatch(moved -> was.x() < moved.getValue().x() + step
                            && (Math.abs(was.y() - moved.getValue().y()) < CardSize.HEIGHT
                                    || wired.contains(List.of(moved.getKey(), card.id()))));
            if (inTheWay || card.id().equals(wire.to())) {
                places.put(card.id(), was.plus(shift, 0));
            }
        }
        return places;
    }
}
