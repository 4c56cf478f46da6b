package dev.isobar.app.canvas;

import dev.isobar.app.canvas.diagram.Selection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.geometry.Point2D;
import javafx.geometry.Side;

/** Finds the next item of a diagram in a direction, for keyboard navigation. */
final class Neighbours {
    /** An item that lies off to the side counts as this many times further away. */
    private static final double SIDEWAYS = 2.5;

    private Neighbours() {}

    /** The nearest item beyond the selection. With nothing selected, the first item from the opposite edge. */
    static Optional<DiagramItem> next(List<DiagramItem> items, Selection selection, Side side) {
        int sign = side == Side.LEFT || side == Side.TOP ? -1 : 1;
        Point2D ahead = side.isVertical() ? new Point2D(sign, 0) : new Point2D(0, sign);
        Comparator<DiagramItem> along =
                Comparator.comparingDouble(item -> item.middle().dotProduct(ahead));
        Optional<Point2D> start = items.stream()
                .filter(item -> selection.contains(item.selection()))
                .max(along)
                .map(DiagramItem::middle);
        if (start.isEmpty()) {
            return items.stream().min(along);
        }
        Function<DiagramItem, Point2D> way = item -> item.middle().subtract(start.get());
        return items.stream()
                .filter(item -> way.apply(item).dotProduct(ahead) > 1)
                .min(Comparator.comparingDouble(item -> way.apply(item).dotProduct(ahead)
                        + SIDEWAYS * way.apply(item).crossProduct(ahead).magnitude()));
    }
}
