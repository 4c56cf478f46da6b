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

/** Paints a large, zoomed-out diagram on tiles. A pan shifts the tiles, and a change repaints only those it touches. */
final class Overview extends Region {
    private static final int TILE = 128;

    /** How many tiles out of view are kept for when the view comes back. */
    private static final int SPARE_TILES = 128;

    private record TileKey(int column, int row) {}

    private final Map<OverviewColour, Rectangle> swatches = new EnumMap<>(OverviewColour.class);
    private final Map<TileKey, Canvas> tiles = new HashMap<>();
    private final Set<TileKey> painted = new HashSet<>();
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
                    "swatch-" + colour.name().toLowerCase(Locale.ROOT).replace('_', '-'));
            swatch.fillProperty().subscribe(this::repaintAll);
            swatches.put(colour, swatch);
            getChildren().add(swatch);
        }
    }

    /** The shapes are painted in the order given. */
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

    void setViewport(Viewport viewport, double width, double height) {
        setTranslateX(Math.rint(viewport.offset().getX()));
        setTranslateY(Math.rint(viewport.offset().getY()));
        inView = new Rectangle2D(-getTranslateX(), -getTranslateY(), width, height);
        if (zoom != viewport.zoom()) {
            zoom = viewport.zoom();
            painted.clear();
        }
        requestLayout();
    }

    /** Paints here because layout runs once a frame, after CSS has coloured the swatches. */
    @Override
    protected void layoutChildren() {
        Set<TileKey> wanted = new HashSet<>();
        for (int column = index(inView.getMinX()); !shapes.isEmpty() && column <= index(inView.getMaxX()); column++) {
            for (int row = index(inView.getMinY()); row <= index(inView.getMaxY()); row++) {
                wanted.add(new TileKey(column, row));
            }
        }
        if (shapes.isEmpty() || tiles.size() > wanted.size() + SPARE_TILES) {
            tiles.keySet().stream()
                    .filter(key -> !wanted.contains(key))
                    .toList()
                    .forEach(this::drop);
        }
        painted.removeIf(key -> !wanted.contains(key) && !tiles.containsKey(key));
        wanted.stream().filter(painted::add).forEach(this::paint);
        tiles.forEach((key, tile) -> tile.setVisible(wanted.contains(key)));
    }

    private void paint(TileKey key) {
        Rectangle2D area = areaOf(key);
        List<OverviewShape> visible =
                shapes.stream().filter(shape -> shape.box().intersects(area)).toList();
        if (visible.isEmpty()) {
            drop(key);
            return;
        }
        GraphicsContext graphics = tiles.computeIfAbsent(key, this::add).getGraphicsContext2D();
        graphics.setTransform(1, 0, 0, 1, 0, 0);
        graphics.clearRect(0, 0, TILE, TILE);
        graphics.setTransform(zoom, 0, 0, zoom, -key.column() * (double) TILE, -key.row() * (double) TILE);
        visible.forEach(shape -> shape.paint(
                graphics, colour -> requireNonNull(swatches.get(colour)).getFill(), zoom));
    }

    private Canvas add(TileKey key) {
        Canvas tile = new Canvas(TILE, TILE);
        tile.relocate(key.column() * (double) TILE, key.row() * (double) TILE);
        tile.getGraphicsContext2D().setFont(Font.font("Inter", 10));
        getChildren().add(tile);
        return tile;
    }

    private void drop(TileKey key) {
        getChildren().remove(tiles.remove(key));
    }

    private void repaint(OverviewShape shape) {
        painted.removeIf(key -> areaOf(key).intersects(shape.box()));
        requestLayout();
    }

    private void repaintAll() {
        painted.clear();
        requestLayout();
    }

    /** The area of the diagram whose shapes can paint on a tile. */
    private Rectangle2D areaOf(TileKey key) {
        double side = TILE / zoom;
        double bleed = OverviewShape.BLEED + 1 / zoom;
        return new Rectangle2D(
                key.column() * side - bleed, key.row() * side - bleed, side + 2 * bleed, side + 2 * bleed);
    }

    private static int index(double pixel) {
        return (int) Math.floor(pixel / TILE);
    }
}
