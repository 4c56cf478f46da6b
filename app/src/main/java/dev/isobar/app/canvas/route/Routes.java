package dev.isobar.app.canvas.route;

import static java.util.Objects.requireNonNull;

import dev.isobar.app.canvas.diagram.Card;
import dev.isobar.app.canvas.diagram.Diagram;
import dev.isobar.app.canvas.diagram.Link;
import dev.isobar.model.Wire;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import javafx.geometry.Point2D;

/** The routes of all of a diagram's wires. */
public final class Routes {
    private final Diagram diagram;
    private final Map<Wire.Id, Route> routes;

    private Routes(Diagram diagram, Map<Wire.Id, Route> known, Predicate<Wire.Id> changed) {
        this.diagram = diagram;
        routes = new HashMap<>(known);
        Router router = new Router(diagram);
        diagram.links().stream().map(Link::id).filter(changed).forEach(id -> routes.put(id, router.route(id)));
    }

    public static Routes of(Diagram diagram) {
        return new Routes(diagram, Map.of(), wire -> true);
    }

    /** Those of another diagram. They are these, where only its words and markers differ. */
    public Routes following(Diagram next) {
        return shape(next).equals(shape(diagram)) ? this : of(next);
    }

    /** With new routes for only the wires at some cards, which is quick enough for each step of a drag. */
    public Routes around(Set<String> cards, Diagram moved) {
        return new Routes(moved, routes, wire -> cards.contains(wire.from()) || cards.contains(wire.to()));
    }

    public Route get(Wire.Id wire) {
        return requireNonNull(routes.get(wire));
    }

    /** The wire that runs closest to a point, if one is within reach. */
    public Optional<Wire.Id> nearest(Point2D point, double reach) {
        return diagram.links().stream()
                .map(Link::id)
                .filter(wire ->
                        get(wire).box().intersects(point.getX() - reach, point.getY() - reach, 2 * reach, 2 * reach))
                .filter(wire -> get(wire).distanceTo(point) <= reach)
                .min(Comparator.comparingDouble(wire -> get(wire).distanceTo(point)));
    }

    private static List<List<?>> shape(Diagram diagram) {
        return List.of(
                List.copyOf(diagram.cards().keySet()),
                diagram.cards().values().stream().map(Card::position).toList(),
                diagram.cards().values().stream().map(Card::streams).toList(),
                diagram.links().stream().map(Link::id).toList());
    }
}
