package dev.isobar.app.canvas;

import dev.isobar.app.canvas.diagram.Diagram;
import dev.isobar.app.canvas.diagram.DiagramCard;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.model.Position;
import java.util.Comparator;
import java.util.Optional;
import javafx.geometry.Point2D;

/** Drags the selected cards and notes. The one that was pressed snaps, and the others keep their distance to it. */
final class MoveGesture implements Gesture {
    private static final double DRAG_THRESHOLD = 5;

    private final CanvasView canvas;
    private final Selection pressed;
    private final Position from;
    private final Point2D start;
    private final CanvasEdits edits;
    private final Selection moving;
    private final DropTarget dropTarget;
    /** Present when a single card with no wires is dragged. Only such a card can be spliced into a wire. */
    private final Optional<DiagramCard> unwiredCard;

    private Optional<Position> to = Optional.empty();

    MoveGesture(CanvasView canvas, Selection pressed, Point2D start, CanvasEdits edits) {
        Diagram diagram = canvas.diagram();
        this.canvas = canvas;
        this.pressed = pressed;
        this.start = start;
        this.edits = edits;
        from = pressed.cards().stream()
                .min(Comparator.naturalOrder())
                .map(id -> diagram.card(id).position())
                .orElseGet(() ->
                        diagram.notes().get(pressed.onlyNote().orElseThrow()).position());
        moving = canvas.picked().get();
        dropTarget = new DropTarget(canvas.layer(), moving.cards());
        unwiredCard = moving.onlyCard()
                .filter(id -> diagram.wiresAt(id).findAny().isEmpty())
                .map(diagram::card);
    }

    @Override
    public void drag(Point2D pointer) {
        Point2D by = canvas.layer().sceneToLocal(pointer).subtract(start);
        if (to.isEmpty() && by.magnitude() * canvas.viewport().zoom() < DRAG_THRESHOLD) {
            return;
        }
        Position at = dropTarget.snap(by.add(from.x(), from.y()));
        if (!to.equals(Optional.of(at))) {
            to = Optional.of(at);
            canvas.layer().preview(moving, at.x() - from.x(), at.y() - from.y());
            unwiredCard.ifPresent(card -> dropTarget.highlightWireUnder(card.at(at)));
        }
    }

    @Override
    public boolean autoScrolls() {
        return true;
    }

    @Override
    public void finish() {
        cancel();
        to.ifPresentOrElse(
                at -> dropTarget
                        .wire()
                        .ifPresentOrElse(
                                wire -> edits.splice(unwiredCard.orElseThrow().id(), at, wire),
                                () -> edits.moveSelection(at.x() - from.x(), at.y() - from.y())),
                () -> canvas.picked().set(pressed));
    }

    @Override
    public void cancel() {
        dropTarget.clear();
        if (to.isPresent()) {
            canvas.show(canvas.diagram());
        }
    }
}
