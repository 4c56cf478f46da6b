package dev.isobar.app.canvas;

import javafx.geometry.Point2D;
import javafx.scene.CacheHint;
import javafx.scene.Cursor;

/** Drags the view. */
final class PanGesture implements Gesture {
    private final CanvasView canvas;
    private final Point2D start;
    private final Viewport before;

    PanGesture(CanvasView canvas, Point2D start) {
        this.canvas = canvas;
        this.start = start;
        this.before = canvas.viewport();
    }

    @Override
    public void drag(Point2D pointer) {
        canvas.setCursor(Cursor.CLOSED_HAND);
        // When zoomed out every card is in view, and one cached bitmap moves much faster than all their nodes.
        canvas.layer().setCacheHint(CacheHint.SPEED);
        canvas.layer().setCache(!before.showsDetail() && !canvas.layer().isPainted());
        canvas.moveTo(before.panned(pointer.subtract(start)));
    }

    @Override
    public void finish() {
        canvas.setCursor(null);
        canvas.layer().setCache(false);
    }

    @Override
    public void cancel() {
        canvas.moveTo(before);
        finish();
    }
}
