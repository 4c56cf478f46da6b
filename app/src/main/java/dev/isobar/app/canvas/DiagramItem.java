package dev.isobar.app.canvas;

import dev.isobar.app.canvas.diagram.Selection;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;

/** One card, wire or note, and its bounds. A wire's bounds are those of its label. */
record DiagramItem(Selection selection, Rectangle2D box) {
    Point2D middle() {
        return new Point2D(box.getMinX() + box.getWidth() / 2, box.getMinY() + box.getHeight() / 2);
    }
}
