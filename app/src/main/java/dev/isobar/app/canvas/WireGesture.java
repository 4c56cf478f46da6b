package dev.isobar.app.canvas;

import static dev.isobar.app.kit.control.Nodes.styled;

import dev.isobar.app.canvas.diagram.DiagramCard;
import dev.isobar.app.canvas.diagram.Port;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.canvas.route.WireShapes;
import dev.isobar.model.Wire;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Point2D;
import javafx.scene.shape.Polyline;

/** Drags the loose end of a wire whose other end stays at a port. It can be dropped anywhere on a card. */
final class WireGesture implements Gesture {
    private static final double REACH = 20;
    private static final double DRAG_THRESHOLD = 6;

    private final CanvasView canvas;
    private final DiagramLayer layer;
    private final Port fixed;
    private final Point2D fixedAt;
    private final Point2D start;
    /** The wire that is being reconnected. Empty for a new wire. */
    private final Optional<Wire.Id> replaced;

    private final CanvasEdits edits;
    private final Polyline line = styled(new Polyline(), "draft-wire");
    private Optional<Point2D> end = Optional.empty();
    private Optional<Port> target = Optional.empty();

    WireGesture(CanvasView canvas, Port fixed, Point2D start, Optional<Wire.Id> replaced, CanvasEdits edits) {
        this.canvas = canvas;
        this.layer = canvas.layer();
        this.fixed = fixed;
        this.fixedAt = pointOf(fixed);
        this.start = start;
        this.replaced = replaced;
        this.edits = edits;
        layer.overlay().add(line);
    }

    @Override
    public void drag(Point2D pointer) {
        Point2D at = layer.sceneToLocal(pointer);
        if (end.isEmpty() && at.distance(start) * canvas.viewport().zoom() < DRAG_THRESHOLD) {
            return;
        }
        end = Optional.of(at);
        target = layer.diagram().cardAt(at, REACH).flatMap(card -> portOn(card, at));
        highlight(target, replaced);
        Point2D loose = target.map(this::pointOf).orElse(at);
        line.getPoints()
                .setAll(WireShapes.coordinates(
                        fixed.isInput() ? WireShapes.curve(loose, fixedAt) : WireShapes.curve(fixedAt, loose)));
    }

    @Override
    public boolean autoScrolls() {
        return true;
    }

    @Override
    public void finish() {
        cancel();
        target.map(fixed::wireTo)
                .ifPresent(
                        wire -> replaced.ifPresentOrElse(old -> edits.reconnect(old, wire), () -> edits.connect(wire)));
        end.filter(at -> replaced.isEmpty()
                        && canvas.visibleArea().contains(at)
                        && layer.diagram().cardAt(at, REACH).isEmpty())
                .ifPresent(at -> edits.askToAdd(at, Optional.of(fixed)));
    }

    @Override
    public void cancel() {
        highlight(Optional.empty(), Optional.empty());
        layer.overlay().remove(line);
    }

    /**
     * The port under the pointer, or else the card's first port that fits. A loop back to the same card needs a drop on
     * the port itself.
     */
    private Optional<Port> portOn(DiagramCard card, Point2D at) {
        List<Port> fitting = card.portsFacing(fixed);
        return card.nearestPort(fitting, at, REACH)
                .or(() -> fitting.stream()
                        .filter(port -> !card.id().equals(fixed.card()))
                        .findFirst());
    }

    private Point2D pointOf(Port port) {
        return layer.diagram().card(port.card()).pointOf(port);
    }

    private void highlight(Optional<Port> port, Optional<Wire.Id> lifted) {
        layer.highlight("target", port.map(Port::card).map(Selection::of).orElse(Selection.NONE));
        layer.highlight("lifted", lifted.map(Selection::of).orElse(Selection.NONE));
    }
}
