package dev.isobar.app.canvas.diagram;

import static java.util.Objects.requireNonNull;

import dev.isobar.model.Position;
import dev.isobar.model.layout.AutoLayout;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.Point2D;

/** Cards and the wires between them. A wire with an end that is not a card is left out. */
public record Diagram(Map<String, Card> cards, List<Link> links) {
    public static final Diagram EMPTY = of(List.of(), List.of());
    public static final int GRID = 20;
    /** The room between two cards in a row, which fits a wire's label. */
    public static final int GAP = 112;

    public static final AutoLayout LAYOUT = new AutoLayout(Card.WIDTH, Card.HEIGHT, GAP, GRID);

    public static Diagram of(List<Card> cards, List<Link> links) {
        Map<String, Card> byId = new LinkedHashMap<>();
        cards.forEach(card -> byId.put(card.id(), card));
        return new Diagram(
                Collections.unmodifiableMap(byId),
                links.stream()
                        .filter(link -> byId.containsKey(link.id().from())
                                && byId.containsKey(link.id().to()))
                        .toList());
    }

    public static Position snap(double x, double y) {
        return new Position((int) Math.round(x / GRID) * GRID, (int) Math.round(y / GRID) * GRID);
    }

    public Card card(String id) {
        return requireNonNull(cards.get(id));
    }

    /** The topmost card within {@code reach} of a point. */
    public Optional<Card> cardAt(Point2D point, double reach) {
        return cards.values().stream()
                .filter(card ->
                        card.bounds().intersects(point.getX() - reach, point.getY() - reach, 2 * reach, 2 * reach))
                .reduce((lower, upper) -> upper);
    }

    public Diagram moved(Map<String, Position> positions) {
        return of(
                cards.values().stream()
                        .map(card -> card.at(positions.getOrDefault(card.id(), card.position())))
                        .toList(),
                links);
    }

    /** The first place at or below {@code wanted} where a new card covers no other. */
    public Position freePlace(Position wanted) {
        return Stream.iterate(wanted, at -> at.plus(0, Card.HEIGHT + 3 * GRID))
                .filter(at -> cards.values().stream()
                        .noneMatch(card -> card.bounds().intersects(at.x(), at.y(), Card.WIDTH, Card.HEIGHT)))
                .findFirst()
                .orElseThrow();
    }
}
