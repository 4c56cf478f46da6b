package dev.isobar.app.canvas;

import dev.isobar.model.layout.AutoLayout;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;

/**
 * Fits a diagram into a canvas over whose upper and lower edges things float.
 *
 * @param floating their places on the canvas
 */
record Fitting(double width, double height, List<Bounds> floating) {
    /** Cards have signs on their edges, and spread when seen from afar. In pixels of the screen. */
    private static final double CLEARANCE = 12;

    /** The closest view of {@code whole} in which nothing floats over any of the {@code boxes}. */
    Viewport of(Rectangle2D whole, List<Rectangle2D> boxes) {
        double top = top();
        double bottom = bottom();
        return Stream.of(between(whole, 0, height), between(whole, top, height), between(whole, 0, bottom))
                .filter(view -> !covers(view, boxes))
                .max(Comparator.comparingDouble(Viewport::zoom))
                .orElseGet(() -> bottom - top > height / 3 ? between(whole, top, bottom) : between(whole, 0, height));
    }

    /** As much of {@code whole} as this zoom shows, from its top left corner, but far enough on to have {@code wanted} or its start in view. */
    Viewport partOf(Rectangle2D whole, double zoom, Rectangle2D wanted) {
        AutoLayout.View room = room();
        double x = start(whole.getMinX(), whole.getWidth(), wanted.getMinX(), wanted.getWidth(), room.width() / zoom);
        double y =
                start(whole.getMinY(), whole.getHeight(), wanted.getMinY(), wanted.getHeight(), room.height() / zoom);
        return new Viewport(zoom, new Point2D(Viewport.MARGIN - x * zoom, top() + Viewport.MARGIN - y * zoom));
    }

    private static double start(double whole, double length, double wanted, double wantedLength, double shown) {
        return length <= shown
                ? whole - (shown - length) / 2
                : Math.max(whole, Math.min(wanted, wanted + wantedLength - shown));
    }

    boolean covers(Viewport view, List<Rectangle2D> boxes) {
        double zoom = view.zoom();
        return floating.stream()
                .map(over -> new Rectangle2D(
                        (over.getMinX() - CLEARANCE - view.offset().getX()) / zoom,
                        (over.getMinY() - CLEARANCE - view.offset().getY()) / zoom,
                        (over.getWidth() + 2 * CLEARANCE) / zoom,
                        (over.getHeight() + 2 * CLEARANCE) / zoom))
                .anyMatch(over -> boxes.stream().anyMatch(over::intersects));
    }

    /** What is left between the things that float. */
    AutoLayout.View room() {
        return new AutoLayout.View(
                Math.max(1, width - 2 * Viewport.MARGIN), Math.max(1, bottom() - top() - 2 * Viewport.MARGIN));
    }

    private double top() {
        return floating.stream()
                .filter(box -> box.getCenterY() < height / 2)
                .mapToDouble(Bounds::getMaxY)
                .max()
                .orElse(0);
    }

    private double bottom() {
        return floating.stream()
                .filter(box -> box.getCenterY() >= height / 2)
                .mapToDouble(Bounds::getMinY)
                .min()
                .orElse(height);
    }

    private Viewport between(Rectangle2D whole, double top, double bottom) {
        return Viewport.fitting(whole, width, bottom - top).panned(new Point2D(0, top));
    }
}
