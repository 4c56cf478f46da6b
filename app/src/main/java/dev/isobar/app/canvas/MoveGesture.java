package dev.isobar.app.canvas;

import static java.util.stream.Collectors.toMap;

import dev.isobar.app.canvas.diagram.Card;
import dev.isobar.app.canvas.diagram.Diagram;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.model.Position;
import java.util.Map;
import javafx.geometry.Point2D;

/** Drags the selected cards. The one that was pressed snaps to the grid, and the others keep their distance to it. */
final class MoveGesture implements Gesture {
    private static final double SLACK = 5;

    private final CanvasView canvas;
    private final Card held;
    private final Point2D start;
    private final CanvasEdits edits;
    private Map<String, Position> positions = Map.of();

    MoveGesture(CanvasView canvas, Card held, Point2D start, CanvasEdits edits) {
        this.canvas = canvas;
        this.held = held;
        this.start = start;
        this.edits = edits;
    }

    @Override
    public void drag(Point2D pointer) {
        Point2D by = canvas.sheet().sceneToLocal(pointer).subtract(start);
        if (positions.isEmpty() && by.magnitude() * canvas.viewport().zoom() < SLACK) {
            return;
        }
        Position from = held.position();
        Position to = Diagram.snap(from.x() + by.getX(), from.y() + by.getY());
        if (!to.equals(positions.get(held.id()))) {
            positions = canvas.selection().get().cards().stream()
                    .collect(toMap(
                            id -> id,
                            id -> canvas.diagram().card(id).position().plus(to.x() - from.x(), to.y() - from.y())));
            canvas.sheet().preview(positions);
        }
    }

    @Override
    public void finish() {
        if (positions.isEmpty()) {
            canvas.selection().set(Selection.of(held.id()));
        } else {
            cancel();
            edits.move(positions);
        }
    }

    @Override
    public void cancel() {
        canvas.show(canvas.diagram());
    }
}
