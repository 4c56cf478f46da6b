package dev.isobar.app.canvas.route;

import java.util.List;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;

/**
 * The line of a wire, and the point on it where its label is centred. {@code box} holds both.
 *
 * @param crowded whether the label found no free place, and would cover something
 */
public record WireRoute(List<Point2D> points, Point2D label, boolean crowded, Rectangle2D box) {
    /** The room for a label: the stream and grouping above the wire, the count, rate and queue below it. */
    public static final double LABEL_WIDTH = 104;

    public static final double ABOVE = 38;
    public static final double BELOW = 51;

    public WireRoute(List<Point2D> points, Point2D label, boolean crowded) {
        this(points, label, crowded, around(points, labelBox(label)));
    }

    private static Rectangle2D around(List<Point2D> points, Rectangle2D label) {
        double left = label.getMinX();
        double top = label.getMinY();
        double right = label.getMaxX();
        double bottom = label.getMaxY();
        for (Point2D point : points) {
            left = Math.min(left, point.getX());
            top = Math.min(top, point.getY());
            right = Math.max(right, point.getX());
            bottom = Math.max(bottom, point.getY());
        }
        return new Rectangle2D(left, top, right - left, bottom - top);
    }

    static Rectangle2D labelBox(Point2D at) {
        return new Rectangle2D(at.getX() - LABEL_WIDTH / 2, at.getY() - ABOVE, LABEL_WIDTH, ABOVE + BELOW);
    }

    public Rectangle2D labelBox() {
        return labelBox(label);
    }

    public double length() {
        return WireShapes.length(points);
    }

    /** The point that is this far along the line. */
    public Point2D at(double distance) {
        return WireShapes.along(points, distance / Math.max(1, length()));
    }

    public double distanceTo(Point2D point) {
        return IntStream.range(1, points.size())
                .mapToDouble(i -> {
                    Point2D start = points.get(i - 1);
                    Point2D step = points.get(i).subtract(start);
                    double fraction = point.subtract(start).dotProduct(step) / Math.max(1e-9, step.dotProduct(step));
                    return point.distance(start.interpolate(points.get(i), fraction));
                })
                .min()
                .orElse(Double.MAX_VALUE);
    }
}
