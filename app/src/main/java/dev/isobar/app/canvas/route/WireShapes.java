package dev.isobar.app.canvas.route;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.geometry.Point2D;

/** The shapes of wires, as points close enough to draw with straight strokes. */
public final class WireShapes {
    private static final int CURVE_STEPS = 32;
    private static final int CORNER_STEPS = 6;
    private static final double CORNER = 14;

    private WireShapes() {}

    /** Leaves {@code from} to the right, and enters {@code to} from the left. */
    public static List<Point2D> curve(Point2D from, Point2D to) {
        double pull = Math.max(24, Math.abs(to.getX() - from.getX()) / 2);
        return bezier(CURVE_STEPS, from, from.add(pull, 0), to.subtract(pull, 0), to);
    }

    /** Straight runs between the points, with round corners. */
    static List<Point2D> rounded(List<Point2D> corners) {
        List<Point2D> points = new ArrayList<>(List.of(corners.get(0)));
        for (int i = 1; i < corners.size() - 1; i++) {
            Point2D corner = corners.get(i);
            points.addAll(bezier(
                    CORNER_STEPS, towards(corner, corners.get(i - 1)), corner, towards(corner, corners.get(i + 1))));
        }
        points.add(corners.get(corners.size() - 1));
        return points;
    }

    static double length(List<Point2D> line) {
        double length = 0;
        for (int i = 1; i < line.size(); i++) {
            length += line.get(i).distance(line.get(i - 1));
        }
        return length;
    }

    /** The point at a fraction of a line's length. */
    static Point2D along(List<Point2D> line, double fraction) {
        double left = fraction * length(line);
        for (int i = 1; i < line.size(); i++) {
            double step = line.get(i).distance(line.get(i - 1));
            if (step > left) {
                return line.get(i - 1).interpolate(line.get(i), left / step);
            }
            left -= step;
        }
        return line.get(line.size() - 1);
    }

    /** Flattens the points to x, y, x, y and so on, as a JavaFX polyline takes them. */
    public static List<Double> coordinates(List<Point2D> line) {
        return line.stream()
                .flatMap(point -> Stream.of(point.getX(), point.getY()))
                .toList();
    }

    private static Point2D towards(Point2D corner, Point2D next) {
        return corner.interpolate(next, Math.min(0.5, CORNER / corner.distance(next)));
    }

    private static List<Point2D> bezier(int steps, Point2D... controls) {
        List<Point2D> points = new ArrayList<>(steps + 1);
        double[] x = new double[controls.length];
        double[] y = new double[controls.length];
        for (int step = 0; step < steps; step++) {
            for (int i = 0; i < controls.length; i++) {
                x[i] = controls[i].getX();
                y[i] = controls[i].getY();
            }
            for (int n = controls.length - 1; n > 0; n--) {
                for (int i = 0; i < n; i++) {
                    x[i] += (x[i + 1] - x[i]) * step / steps;
                    y[i] += (y[i + 1] - y[i]) * step / steps;
                }
            }
            points.add(new Point2D(x[0], y[0]));
        }
        points.add(controls[controls.length - 1]);
        return points;
    }
}
