package dev.isobar.app.canvas.route;

import dev.isobar.app.canvas.diagram.Diagram;
import dev.isobar.app.canvas.diagram.DiagramWire;
import dev.isobar.model.Wire;
import dev.isobar.model.layout.CardSize;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import org.jspecify.annotations.Nullable;

/** Routes the wires of one diagram in turn. Each keeps clear of the cards, and of the labels and detours before it. */
public final class Router {
    /** The least room between two cards for a wire to run straight from one to the other. */
    private static final double LEAST_GAP = 28;

    /** How far a detour may run from its port before it turns, the best first. */
    private static final List<Double> STUBS = List.of(36.0, 56.0, 76.0, 96.0, 16.0);

    /** The room for the signs above a card, and for the lines below one that runs. */
    private static final double OVER_CARD = 20;

    private static final double UNDER_CARD = 50;
    private static final int MOST_NESTED = 3;
    private static final double LANE_STEP = 10;
    private static final int LANES_TRIED = 160;
    /** How far apart the straight runs of two detours are at least. */
    private static final double APART = 19;

    private static final double LABEL_STEP = 6;
    private static final int MOST_LABEL_PLACES = 160;
    private static final int LABEL_PLACES_BESIDE = 44;

    private final Diagram diagram;
    private final OccupancyGrid cards = new OccupancyGrid();

    private final OccupancyGrid labels = new OccupancyGrid();
    private final OccupancyGrid runs = new OccupancyGrid();

    /** The wires of one port share their runs, so that a card with many of them does not fill the room. */
    private final Map<Point2D, Set<Rectangle2D>> runsByPort = new HashMap<>();

    /** Found when a wire first needs them, since each step of a drag has a router of its own. */
    private @Nullable Set<Point2D> wrapEnds;

    public Router(Diagram diagram) {
        this.diagram = diagram;
        diagram.cards().values().forEach(card -> cards.add(card.bounds()));
    }

    /** Wires that wrap to a lower row come last, the lowest first, so that they nest and do not cross. */
    List<Wire.Id> inTurn(Stream<Wire.Id> wires) {
        return wires.sorted(Comparator.comparingDouble(
                        wire -> wraps(start(wire), end(wire)) ? -start(wire).getY() : Double.NEGATIVE_INFINITY))
                .toList();
    }

    private Point2D start(Wire.Id wire) {
        return diagram.card(wire.from()).output(wire.stream());
    }

    private Point2D end(Wire.Id wire) {
        return diagram.card(wire.to()).input();
    }

    private static boolean wraps(Point2D from, Point2D to) {
        return to.getX() < from.getX() && to.getY() > from.getY() + CardSize.HEIGHT / 2.0;
    }

    /** How many ends of other wrapping wires this one passes on its way down. It leaves them the nearer turns. */
    private long passed(Point2D from, Point2D to) {
        if (!wraps(from, to)) {
            return 0;
        }
        if (wrapEnds == null) {
            wrapEnds = diagram.links().stream()
                    .map(DiagramWire::id)
                    .filter(wire -> wraps(start(wire), end(wire)))
                    .map(this::end)
                    .collect(Collectors.toSet());
        }
        return wrapEnds.stream()
                .filter(end -> end.getX() == to.getX() && end.getY() > from.getY() && end.getY() < to.getY())
                .limit(MOST_NESTED)
                .count();
    }

    public WireRoute route(Wire.Id wire) {
        Point2D from = start(wire);
        Point2D to = end(wire);
        List<Point2D> curve = WireShapes.curve(from, to);
        boolean direct = to.getX() - from.getX() >= LEAST_GAP && isClear(curve, from, to);
        List<Point2D> line = direct ? curve : detour(from, to).orElse(curve);
        Optional<Point2D> label =
                placeLabel(line, direct, this::coversCardOrSigns).or(() -> placeLabel(line, direct, cards::overlaps));
        label.map(WireRoute::labelBox).ifPresent(labels::add);
        return new WireRoute(line, label.orElseGet(() -> WireShapes.along(line, 0.5)), label.isEmpty());
    }

    private boolean coversCardOrSigns(Rectangle2D box) {
        return cards.overlaps(new Rectangle2D(
                box.getMinX(), box.getMinY() - UNDER_CARD, box.getWidth(), box.getHeight() + UNDER_CARD + OVER_CARD));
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

    /**
     * A route around the cards, along a horizontal lane. The best lane is near, and clear of what is written around the
     * cards. The worst lies on another wire.
     */
    private Optional<List<Point2D>> detour(Point2D from, Point2D to) {
        double rise = Math.abs(to.getY() - from.getY());
        double near = rise > CardSize.HEIGHT ? rise / 2 : CardSize.HEIGHT + 2 * LANE_STEP;
        return detour(from, to, near, UNDER_CARD + 6, OVER_CARD + 16, true)
                .or(() -> detour(from, to, near + CardSize.HEIGHT, 24, 14, true))
                .or(() -> detour(from, to, Double.MAX_VALUE, 24, 14, true))
                .or(() -> detour(from, to, Double.MAX_VALUE, 8, 8, false));
    }

    /** The lane is within {@code reach} of the ports' mean height, and has so much room above and below it. */
    private Optional<List<Point2D>> detour(
            Point2D from, Point2D to, double reach, double above, double below, boolean alone) {
        double middle = Math.round((from.getY() + to.getY()) / 2 / LANE_STEP) * LANE_STEP;
        Predicate<Rectangle2D> free = run -> !alone || !runs.overlaps(run, shared(from, to));
        int steps = (int) Math.min(LANES_TRIED / 2.0, reach / LANE_STEP);
        boolean fromTheTop = wraps(from, to) && reach <= (to.getY() - from.getY()) / 2;
        for (int attempt = 0; attempt <= 2 * steps; attempt++) {
            double y = middle + (fromTheTop ? attempt - steps : outwards(attempt)) * LANE_STEP;
            double left = Math.min(from.getX() + LEAST_GAP, to.getX() - LEAST_GAP);
            double length = Math.abs(to.getX() - from.getX() - 2 * LEAST_GAP);
            if (cards.overlaps(new Rectangle2D(left, y - above, length, above + below))
                    || !free.test(run(new Point2D(left, y), new Point2D(left + length, y)))) {
                continue;
            }
            Optional<Point2D> out = turn(from, 1, 0, y, free);
            Optional<Point2D> in = out.flatMap(any -> turn(to, -1, passed(from, to), y, free));
            if (in.isPresent()) {
                Point2D start = new Point2D(out.orElseThrow().getX(), y);
                Point2D end = new Point2D(in.get().getX(), y);
                if (!cards.overlaps(run(start, end))) {
                    take(from, run(out.orElseThrow(), start), run(start, end));
                    take(to, run(end, in.get()), run(start, end));
                    return Optional.of(WireShapes.rounded(List.of(from, out.orElseThrow(), start, end, in.get(), to)));
                }
            }
        }
        return Optional.empty();
    }

    /** Where a wire can turn beside its port, to run up or down to the lane at {@code y}. */
    private Optional<Point2D> turn(Point2D port, int direction, long skipped, double y, Predicate<Rectangle2D> free) {
        return Stream.concat(STUBS.stream().skip(skipped), STUBS.stream().limit(skipped))
                .map(stub -> port.add(direction * stub, 0))
                .filter(corner -> {
                    Rectangle2D run = run(corner, new Point2D(corner.getX(), y));
                    return !cards.overlaps(run) && free.test(run);
                })
                .findFirst();
    }

    private Predicate<Rectangle2D> shared(Point2D from, Point2D to) {
        return run -> runsByPort.getOrDefault(from, Set.of()).contains(run)
                || runsByPort.getOrDefault(to, Set.of()).contains(run);
    }

    private void take(Point2D port, Rectangle2D... taken) {
        for (Rectangle2D run : taken) {
            if (runsByPort.computeIfAbsent(port, first -> new HashSet<>()).add(run)) {
                runs.add(run);
            }
        }
    }

    /** The room that a straight part of a wire takes. */
    private static Rectangle2D run(Point2D one, Point2D other) {
        return new Rectangle2D(
                Math.min(one.getX(), other.getX()) - APART / 2,
                Math.min(one.getY(), other.getY()) - APART / 2,
                Math.abs(one.getX() - other.getX()) + APART,
                Math.abs(one.getY() - other.getY()) + APART);
    }

    /**
     * The free place on the line that is nearest to its middle. A wire that is too short to hold a label may have it just above or
     * below. Beside a longer one, nobody could tell whose it is.
     */
    private Optional<Point2D> placeLabel(List<Point2D> line, boolean direct, Predicate<Rectangle2D> avoided) {
        double length = Math.max(1, WireShapes.length(line));
        int onLine = (int) Math.max(1, Math.min(MOST_LABEL_PLACES, length / LABEL_STEP));
        int beside = direct && length < 2 * WireRoute.LABEL_WIDTH ? LABEL_PLACES_BESIDE : 0;
        double step = Math.max(LABEL_STEP, length / MOST_LABEL_PLACES);
        Point2D middle = WireShapes.along(line, 0.5);
        for (int n = 0; n < onLine + beside; n++) {
            Point2D at = n < onLine
                    ? WireShapes.along(line, 0.5 + outwards(n) * step / length)
                    : middle.add(0, outwards(n - onLine) * LANE_STEP);
            Rectangle2D box = WireRoute.labelBox(at);
            if (!avoided.test(box) && !labels.overlaps(box)) {
                return Optional.of(at);
            }
        }
        return Optional.empty();
    }

    /** Counts 0, 1, -1, 2, -2 and so on. */
    private static int outwards(int n) {
        return n % 2 == 0 ? -n / 2 : (n + 1) / 2;
    }
}
