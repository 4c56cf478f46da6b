package dev.isobar.app.shell;

import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.kit.theme.Toolkit;
import java.util.Locale;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Point2D;
import javafx.geometry.Side;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** A pane along one edge of the window. It keeps its size as the window changes, and its inner edge can be dragged. */
final class Dock extends BorderPane {
    private static final double SMALLEST = 120;
    private static final double LARGEST_SHARE = 0.6;

    private final Side side;
    private final BooleanProperty wanted = new SimpleBooleanProperty(true);
    private final BooleanProperty held = new SimpleBooleanProperty();
    private final ObjectProperty<@Nullable Node> content = new SimpleObjectProperty<>();
    private final BooleanProperty filled = new SimpleBooleanProperty(true);

    Dock(Side side, double size) {
        this.side = side;
        Region grip = Nodes.styled(new Region(), "grip");
        grip.setCursor(side.isVertical() ? Cursor.H_RESIZE : Cursor.V_RESIZE);
        grip.setOnMouseDragged(event -> drag(sceneToLocal(event.getSceneX(), event.getSceneY())));
        (side == Side.LEFT ? rightProperty() : side == Side.RIGHT ? leftProperty() : topProperty()).set(grip);
        getStyleClass().addAll("dock", side.name().toLowerCase(Locale.ROOT) + "-dock");
        setMinSize(0, 0);
        setCache(Toolkit.drawsInSoftware());
        size().set(size);
        centerProperty().bind(Bindings.when(held).then((Node) null).otherwise(content));
        visibleProperty().bind(wanted.and(filled));
        managedProperty().bind(visibleProperty());
    }

    /** Whether the user wants it shown. */
    BooleanProperty wanted() {
        return wanted;
    }

    /** Sets the content. A dock with no content takes no space. */
    void fill(Optional<? extends Node> next) {
        content.set(next.orElse(null));
        filled.set(next.isPresent());
    }

    /** Keeps the dock's space but hides its content, until the returned task is run. */
    Runnable holdBack() {
        held.set(true);
        return () -> held.set(false);
    }

    void growTo(double size) {
        size().set(Math.max(size, size().get()));
    }

    Side side() {
        return side;
    }

    DoubleProperty size() {
        return side.isVertical() ? prefWidthProperty() : prefHeightProperty();
    }

    /** Sets the size, limited to a share of {@code room}. */
    void resizeTo(double size, double room) {
        size().set(Math.max(SMALLEST, Math.min(room * LARGEST_SHARE, size)));
    }

    private void drag(Point2D at) {
        double size =
                side == Side.LEFT ? at.getX() : side == Side.RIGHT ? getWidth() - at.getX() : getHeight() - at.getY();
        resizeTo(size, side.isVertical() ? getScene().getWidth() : getScene().getHeight());
    }
}
