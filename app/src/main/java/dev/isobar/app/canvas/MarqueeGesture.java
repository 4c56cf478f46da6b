package dev.isobar.app.canvas;

import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.kit.control.Nodes;
import java.util.List;
import javafx.geometry.Point2D;
import javafx.scene.shape.Rectangle;

/** Drags a frame, and adds the cards and notes that it touches to the selection. */
final class MarqueeGesture implements Gesture {
    private final CanvasView canvas;
    private final Point2D start;
    private final Selection before;
    private final List<DiagramItem> items;
    private final Rectangle frame = Nodes.styled(new Rectangle(), "marquee");

    MarqueeGesture(CanvasView canvas, Point2D start) {
        this.canvas = canvas;
        this.start = start;
        this.items = canvas.layer().items();
        this.before = canvas.picked().get();
        frame.setStrokeWidth(1 / canvas.viewport().zoom());
        canvas.layer().overlay().add(frame);
    }

    @Override
    public void drag(Point2D pointer) {
        Point2D at = canvas.layer().sceneToLocal(pointer);
        frame.setX(Math.min(start.getX(), at.getX()));
        frame.setY(Math.min(start.getY(), at.getY()));
        frame.setWidth(Math.abs(start.getX() - at.getX()));
        frame.setHeight(Math.abs(start.getY() - at.getY()));
        canvas.picked()
                .set(before.plus(Selection.union(items.stream()
                        .filter(item -> item.selection().isMovable()
                                && item.box()
                                        .intersects(frame.getX(), frame.getY(), frame.getWidth(), frame.getHeight()))
                        .map(DiagramItem::selection)
                        .toList())));
    }

    @Override
    public boolean autoScrolls() {
        return true;
    }

    @Override
    public void finish() {
        canvas.layer().overlay().remove(frame);
    }

    @Override
    public void cancel() {
        canvas.picked().set(before);
        finish();
    }
}
