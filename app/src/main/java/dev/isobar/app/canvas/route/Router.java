package dev.isobar.app.canvas.route;

import dev.isobar.app.canvas.diagram.Diagram;
import dev.isobar.model.Wire;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;

/** Routes the wires of one diagram in turn. Each keeps clear of the cards, and of the labels and detours before it. */
public final class Router {
    /** How far a detour runs from its port before it turns. */
    private static final double STUB = 28;

    private static final double LANE_STEP = 20;
    private static final int LANES_TRIED = 60;
    private static final int LABEL_PLACES = 25;

    private final Diagram diagram;
    private final OccupancyGrid cards = new OccupancyGrid();
    private final OccupancyGrid labels = new OccupancyGrid();
    private final OccupancyGrid lanes = new OccupancyGrid();

    public Router(Diagram diagram) {
        this.diagram = diagram;
        diagram.cards().values().forEach(card -> cards.add(card.bounds()));
    }

    public WireRoute route(Wire.Id wire) {
        Point2D from = diagram.card(wire.from()).output(wire.stream());
        Point2D to = diagram.card(wire.to()).input();
        List<Point2D> curve = WireShapes.curve(from, to);
        boolean direct = to.getX() - from.getX() >= STUB && isClear(curve, from, to);
        List<Point2D> line = direct ? curve : detour(from, to).orElse(curve);
        return new WireRoute(line, placeLabel(line));
    }

    private boolean isClear(List<Point2D> curve, Point2D from, Point2D to) {
        // Most wires run between two columns of cards, where one look at the whole gap settles it.
        Rectangle2D gap = new Rectangle2D(
                from.getX() + 1,
                Math.min(from.getY(), to.getY()) - 8,
                to.getX() - from.getX() - 1,
                Math.abs(to.getY() - from.getY()) + 16);
        return !cards.overlaps(gap)
                || curve.stream()
                        .filter(point -> point.getX() > from.getX() + 1 && point.getX() < to.getX() - 1)
                        .noneMatch(point -> cards.overlaps(new Rectangle2D(point.getX(), point.getY() - 8, 1, 16)));
    }

    /** A route around the cards, along the nearest free horizontal lane. */
    private Optional<List<Point2D>> detour(Point2D from, Point2D to) {
        double out = from.getX() + STUB;
        double in = to.getX() - STUB;
        double middle = Math.round((from.getY() + to.getY()) / 2 / LANE_STEP) * LANE_STEP;
        for (int attempt = 0; attempt < LANES_TRIED; attempt++) {
            double y = middle + outwards(attempt) * LANE_STEP;
            Rectangle2D lane = new Rectangle2D(
                    Math.min(out, in),
                    y - WireRoute.ABOVE - 8,
                    Math.abs(out - in),
                    WireRoute.ABOVE + WireRoute.BELOW + 8);
            Rectangle2D line = new Rectangle2D(lane.getMinX(), y - LANE_STEP, lane.getWidth(), 2 * LANE_STEP);
            if (!cards.overlaps(lane) && !lanes.overlaps(line)) {
                lanes.add(line);
                return Optional.of(WireShapes.rounded(List.of(
                        from,
                        new Point2D(out, from.getY()),
                        new Point2D(out, y),
                        new Point2D(in, y),
                        new Point2D(in, to.getY()),
                        to)));
            }
        }
        return Optional.empty();
    }

    /** The free place on the line that is nearest to its middle, or else a free place above or below the middle. */
    private Point2D placeLabel(List<Point2D> line) {
        Point2D middle = WireShapes.along(line, 0.5);
        Point2D place = middle;
        for (int n = 0; n < 3 * LABEL_PLACES; n++) {
            Point2D at = n == 0
                    ? middle
                    : n < LABEL_PLACES
                            ? WireShapes.along(line, 0.5 + outwards(n) * 0.9 / LABEL_PLACES)
                            : middle.add(0, outwards(n - LABEL_PLACES) * 10.0);
            Rectangle2D box = WireRoute.labelBox(at);
            if (!cards.overlaps(box) && !labels.overlaps(box)) {
                place = at;
                break;
            }
        }
        labels.add(WireRoute.labelBox(place));
        return place;
    }

    /** Counts 0, 1, -1, 2, -2 and so on. */
    private static int outwards(int n) {
        return n % 2 == 0 ? -n / 2 : (n + 1) / 2;
    }
}
