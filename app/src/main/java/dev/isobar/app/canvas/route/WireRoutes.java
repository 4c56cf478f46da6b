package dev.isobar.app.canvas.route;

import static java.util.Objects.requireNonNull;

import dev.isobar.app.canvas.diagram.Diagram;
import dev.isobar.app.canvas.diagram.DiagramCard;
import dev.isobar.app.canvas.diagram.DiagramWire;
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
public final class WireRoutes {
    private final Diagram diagram;
    private final Map<Wire.Id, WireRoute> routes;

    private WireRoutes(Diagram diagram, Map<Wire.Id, WireRoute> known, Predicate<Wire.Id> changed) {
        this.diagram = diagram;
        routes = new HashMap<>(known);
        Router router = new Router(diagram);
        router.inTurn(diagram.links().stream().map(DiagramWire::id).filter(changed))
                .forEach(id -> routes.put(id, router.route(id)));
    }

    public static WireRoutes of(Diagram diagram) {
        return new WireRoutes(diagram, Map.of(), wire -> true);
    }

    /** The routes of the diagram's next version. Reuses these routes if only text and markers have changed. */
    public WireRoutes updatedFor(Diagram next) {
        return shape(next).equals(shape(diagram)) ? this : of(next);
    }

    /** Reroutes only the wires of the given cards, which is quick enough for each step of a drag. */
    public WireRoutes rerouted(Set<String> cards, Diagram moved) {
        return new WireRoutes(moved, routes, wire -> cards.contains(wire.from()) || cards.contains(wire.to()));
    }

    public WireRoute get(Wire.Id wire) {
        return requireNonNull(routes.get(wire));
    }

    /** The wire that runs closest to a point, if one is within reach. */
    public Optional<Wire.Id> nearest(Point2D point, double reach) {
        return diagram.links().stream()
                .map(DiagramWire::id)
                .filter(wire ->
                        get(wire).box().intersects(point.getX() - reach, point.getY() - reach, 2 * reach, 2 * reach))
                .filter(wire -> get(wire).distanceTo(point) <= reach)
                .min(Comparator.comparingDouble(wire -> get(wire).distanceTo(point)));
    }

    private static List<List<?>> shape(Diagram diagram) {
        return List.of(
                List.copyOf(diagram.cards().keySet()),
                diagram.cards().values().stream().map(DiagramCard::position).toList(),
                diagram.cards().values().stream().map(DiagramCard::streams).toList(),
                diagram.links().stream().map(DiagramWire::id).toList());
    }
}
