package dev.isobar.app.canvas;

import static java.util.Objects.requireNonNull;

import dev.isobar.app.kit.control.Nodes;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;
import javafx.scene.text.Font;

/** A large diagram from afar, painted on tiles. A pan shifts them, and a change repaints only those that it touches. */
final class Overview extends Region {
    private static final int TILE = 128;

    /** How many tiles out of view are kept for when the view comes back. */
    private static final int SPARE_TILES = 128;

    private record Place(int column, int row) {}

    private final Map<OverviewColour, Rectangle> swatches = new EnumMap<>(OverviewColour.class);
    private final Map<Place, Canvas> tiles = new HashMap<>();
    private final Set<Place> painted = new HashSet<>();
    private List<OverviewShape> shapes = List.of();
    private double zoom = 1;
    private Rectangle2D inView = Rectangle2D.EMPTY;

    Overview() {
        getStyleClass().add("overview");
        setManaged(false);
        setMouseTransparent(true);
        for (OverviewColour colour : OverviewColour.values()) {
            Rectangle swatch = Nodes.styled(
                    new Rectangle(),
                    "ink-" + colour.name().toLowerCase(Locale.ROOT).replace('_', '-'));
            swatch.fillProperty().subscribe(this::repaintAll);
            swatches.put(colour, swatch);
            getChildren().add(swatch);
        }
    }

    /** In the order of painting. */
    void show(List<OverviewShape> next) {
        if (next.size() == shapes.size()) {
            for (int n = 0; n < next.size(); n++) {
                if (!next.get(n).equals(shapes.get(n))) {
                    repaint(next.get(n));
                    repaint(shapes.get(n));
                }
            }
        } else {
            Set<OverviewShape> gone = new HashSet<>(shapes);
            next.stream().filter(shape -> !gone.remove(shape)).forEach(this::repaint);
            gone.forEach(this::repaint);
        }
        shapes = next;
    }

    void look(Viewport viewport, double width, double height) {
        setTranslateX(Math.rint(viewport.offset().getX()));
        setTranslateY(Math.rint(viewport.offset().getY()));
        inView = new Rectangle2D(-getTranslateX(), -getTranslateY(), width, height);
        if (zoom != viewport.zoom()) {
            zoom = viewport.zoom();
            painted.clear();
        }
        requestLayout();
    }

    /** Runs once in a frame, after the style sheet has given the inks their colours. */
    @Override
    protected void layoutChildren() {
        Set<Place> wanted = new HashSet<>();
        for (int column = index(inView.getMinX()); !shapes.isEmpty() && column <= index(inView.getMaxX()); column++) {
            for (int row = index(inView.getMinY()); row <= index(inView.getMaxY()); row++) {
                wanted.add(new Place(column, row));
            }
        }
        if (shapes.isEmpty() || tiles.size() > wanted.size() + SPARE_TILES) {
            tiles.keySet().stream()
                    .filter(place -> !wanted.contains(place))
                    .toList()
                    .forEach(this::drop);
        }
        painted.removeIf(place -> !wanted.contains(place) && !tiles.containsKey(place));
        wanted.stream().filter(painted::add).forEach(this::paint);
        tiles.forEach((place, tile) -> tile.setVisible(wanted.contains(place)));
    }

    private void paint(Place place) {
        Rectangle2D area = reachOf(place);
        List<OverviewShape> there =
                shapes.stream().filter(shape -> shape.box().intersects(area)).toList();
        if (there.isEmpty()) {
            drop(place);
            return;
        }
        GraphicsContext paper = tiles.computeIfAbsent(place, this::add).getGraphicsContext2D();
        paper.setTransform(1, 0, 0, 1, 0, 0);
        paper.clearRect(0, 0, TILE, TILE);
        paper.setTransform(zoom, 0, 0, zoom, -place.column() * (double) TILE, -place.row() * (double) TILE);
        there.forEach(shape -> shape.paint(
                paper, colour -> requireNonNull(swatches.get(colour)).getFill(), zoom));
    }

    private Canvas add(Place place) {
        Canvas tile = new Canvas(TILE, TILE);
        tile.relocate(place.column() * (double) TILE, place.row() * (double) TILE);
        tile.getGraphicsContext2D().setFont(Font.font("Inter SemiBold", 16));
        getChildren().add(tile);
        return tile;
    }

    private void drop(Place place) {
        getChildren().remove(tiles.remove(place));
    }

    private void repaint(OverviewShape shape) {
        painted.removeIf(place -> reachOf(place).intersects(shape.box()));
        requestLayout();
    }

    private void repaintAll() {
        painted.clear();
        requestLayout();
    }

    /** The part of the diagram whose marks can show on a tile. */
    private Rectangle2D reachOf(Place place) {
        double side = TILE / zoom;
        double bleed = OverviewShape.BLEED + 1 / zoom;
        return new Rectangle2D(
                place.column() * side - bleed, place.row() * side - bleed, side + 2 * bleed, side + 2 * bleed);
    }

    private static int index(double pixel) {
        return (int) Math.floor(pixel / TILE);
    }
}
