package dev.isobar.app.canvas;

import static dev.isobar.app.kit.control.Nodes.styled;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.layout.Pane;
import javafx.scene.shape.ClosePath;
import javafx.scene.shape.HLineTo;
import javafx.scene.shape.MoveTo;
import javafx.scene.shape.Path;
import javafx.scene.shape.Rectangle;
import javafx.scene.shape.VLineTo;

/** The whole diagram in small, with a frame around the part in view. It shows only while something is out of view. */
final class Minimap extends Pane {
    private static final double WIDTH = 156;
    private static final double HEIGHT = 96;
    private static final double PADDING = 8;

    private final Path boxes = styled(new Path(), "boxes");
    private final Rectangle frame = styled(new Rectangle(), "frame");
    private List<Rectangle2D> items = List.of();
    private Viewport mapViewport = Viewport.HOME;

    Minimap() {
        getStyleClass().add("minimap");
        setAccessibleText("Minimap");
        setManaged(false);
        resize(WIDTH, HEIGHT);
        setClip(new Rectangle(WIDTH, HEIGHT));
        boxes.setCache(true);
        getChildren().addAll(boxes, frame);
        getChildren().forEach(part -> part.setMouseTransparent(true));
    }

    void show(List<DiagramItem> all) {
        items = all.stream()
                .filter(item -> item.selection().isMovable())
                .map(DiagramItem::box)
                .toList();
        items.stream().reduce(DiagramLayer::union).ifPresent(whole -> {
            double zoom =
                    Math.min((WIDTH - 2 * PADDING) / whole.getWidth(), (HEIGHT - 2 * PADDING) / whole.getHeight());
            mapViewport = new Viewport(Math.min(0.1, zoom), Point2D.ZERO).centredOn(whole, WIDTH, HEIGHT);
        });
        boxes.getElements()
                .setAll(items.stream()
                        .map(this::toMap)
                        .flatMap(box -> Stream.of(
                                new MoveTo(box.getMinX(), box.getMinY()),
                                new HLineTo(box.getMaxX()),
                                new VLineTo(box.getMaxY()),
                                new HLineTo(box.getMinX()),
                                new ClosePath()))
                        .toList());
    }

    void frame(Rectangle2D inView, boolean wanted) {
        setVisible(wanted && !items.stream().allMatch(inView::contains));
        Rectangle2D box = toMap(inView);
        frame.setX(box.getMinX());
        frame.setY(box.getMinY());
        frame.setWidth(box.getWidth());
        frame.setHeight(box.getHeight());
    }

    /** If the press is on the minimap, starts a drag that keeps the view centred on the pointer. */
    Optional<Gesture> pressed(CanvasView canvas, Point2D pointer) {
        if (!isVisible() || !getLayoutBounds().contains(sceneToLocal(pointer))) {
            return Optional.empty();
        }
        Viewport before = canvas.viewport();
        Gesture gesture = new Gesture() {
            @Override
            public void drag(Point2D to) {
                Point2D at = sceneToLocal(to).subtract(mapViewport.offset()).multiply(1 / mapViewport.zoom());
                canvas.moveTo(before.centredOn(
                        new Rectangle2D(at.getX(), at.getY(), 0, 0), canvas.getWidth(), canvas.getHeight()));
            }

            @Override
            public void finish() {}

            @Override
            public void cancel() {
                canvas.moveTo(before);
            }
        };
        gesture.drag(pointer);
        return Optional.of(gesture);
    }

    private Rectangle2D toMap(Rectangle2D box) {
        double zoom = mapViewport.zoom();
        return new Rectangle2D(
                box.getMinX() * zoom + mapViewport.offset().getX(),
                box.getMinY() * zoom + mapViewport.offset().getY(),
                box.getWidth() * zoom,
                box.getHeight() * zoom);
    }
}
