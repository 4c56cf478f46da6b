package dev.isobar.app.canvas.route;

import java.util.List;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;

/** The line of a wire, and the point on it where its label is centred. */
public record Route(List<Point2D> points, Point2D label) {
    /** The room for a label: the stream and grouping above the wire, the count and rate below it. */
    public static final double LABEL_WIDTH = 104;

    public static final double ABOVE = 40;
    public static final double BELOW = 40;

    static Rectangle2D labelBox(Point2D at) {
        return new Rectangle2D(at.getX() - LABEL_WIDTH / 2, at.getY() - ABOVE, LABEL_WIDTH, ABOVE + BELOW);
    }

    public Rectangle2D labelBox() {
        return labelBox(label);
    }

    public double length() {
        return Lines.length(points);
    }

    /** The point that is this far along the line. */
    public Point2D at(double distance) {
        return Lines.along(points, distance / Math.max(1, length()));
    }

    public double distanceTo(Point2D point) {
        return IntStream.range(1, points.size())
                .mapToDouble(i -> {
                    Point2D start = points.get(i - 1);
                    Point2D step = points.get(i).subtract(start);
                    double share = point.subtract(start).dotProduct(step) / Math.max(1e-9, step.dotProduct(step));
                    return point.distance(start.interpolate(points.get(i), share));
                })
                .min()
                .orElse(Double.MAX_VALUE);
    }
}
