package dev.isobar.app.canvas;

import static dev.isobar.app.kit.control.Nodes.styled;

import dev.isobar.app.canvas.diagram.Diagram;
import dev.isobar.app.canvas.diagram.DiagramCard;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.model.Position;
import dev.isobar.model.Wire;
import dev.isobar.model.layout.CardSize;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.scene.Group;
import javafx.scene.shape.Line;

/** Finds and shows where a dragged card would land: on the grid or in line with another card, and perhaps in a wire. */
final class DropTarget {
    /** Half a grid step, so that lining up wins wherever the grid would give a near miss. */
    private static final double SNAP_DISTANCE = CardSize.GRID / 2.0;

    private static final double WIRE_REACH = 44;

    private final DiagramLayer layer;
    private final List<Position> others;
    private final Group guides = new Group();
    private Optional<Wire.Id> wire = Optional.empty();

    DropTarget(DiagramLayer layer, Set<String> moving) {
        this.layer = layer;
        others = layer.diagram().cards().values().stream()
                .filter(card -> !moving.contains(card.id()))
                .map(DiagramCard::position)
                .toList();
        layer.overlay().add(guides);
    }

    /** Where a card goes whose top left corner is dragged to a point. */
    Position snap(Point2D corner) {
        Position grid = Diagram.snap(corner.getX(), corner.getY());
        Optional<Position> above = nearest(corner, other -> Math.abs(other.x() - corner.getX()) <= SNAP_DISTANCE);
        Optional<Position> beside = nearest(corner, other -> Math.abs(other.y() - corner.getY()) <= SNAP_DISTANCE);
        Position at = new Position(above.orElse(grid).x(), beside.orElse(grid).y());
        guides.getChildren()
                .setAll(Stream.concat(above.stream(), beside.stream())
                        .map(other -> styled(new Line(other.x(), other.y(), at.x(), at.y()), "guide"))
                        .toList());
        return at;
    }

    /** Highlights the wire under the card, if the card can be spliced into a wire. */
    void highlightWireUnder(DiagramCard card) {
        wire = layer.routes().nearest(card.middle(), WIRE_REACH).filter(found -> card.canSplice());
        layer.highlight("target", wire.map(Selection::of).orElse(Selection.NONE));
    }

    Optional<Wire.Id> wire() {
        return wire;
    }

    void clear() {
        layer.highlight("target", Selection.NONE);
        layer.overlay().remove(guides);
    }

    private Optional<Position> nearest(Point2D corner, Predicate<Position> inLine) {
        return others.stream()
                .filter(inLine)
                .min(Comparator.comparingDouble(other -> corner.distance(other.x(), other.y())));
    }
}
