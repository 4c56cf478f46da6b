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
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Point2D;
import javafx.geometry.Side;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** A pane along one edge of the window. It keeps its size as the window changes, and its inner edge can be dragged. It can be folded to a strip. */
final class Dock extends BorderPane {
    private static final double SMALLEST = 120;
    private static final double LARGEST_SHARE = 0.6;

    private final Side side;
    private final BooleanProperty wanted = new SimpleBooleanProperty(true);
    private final BooleanProperty held = new SimpleBooleanProperty();
    private final ObjectProperty<@Nullable Node> content = new SimpleObjectProperty<>();
    private final BooleanProperty filled = new SimpleBooleanProperty(true);
    private final BooleanProperty folded = new SimpleBooleanProperty();
    private final ObservableValue<Boolean> open = visibleProperty().and(folded.not());
    private final DoubleProperty size = new SimpleDoubleProperty();
    private final DoubleProperty least = new SimpleDoubleProperty();
    private final DoubleProperty strip = new SimpleDoubleProperty();
    private final ObjectProperty<@Nullable Node> stripContent = new SimpleObjectProperty<>();

    Dock(Side side, double firstSize) {
        this.side = side;
        Region grip = Nodes.styled(new Region(), "grip");
        grip.setCursor(side.isVertical() ? Cursor.H_RESIZE : Cursor.V_RESIZE);
        grip.setOnMouseDragged(event -> drag(sceneToLocal(event.getSceneX(), event.getSceneY())));
        (side == Side.LEFT ? rightProperty() : side == Side.RIGHT ? leftProperty() : topProperty()).set(grip);
        getStyleClass().addAll("dock", side.name().toLowerCase(Locale.ROOT) + "-dock");
        setMinSize(0, 0);
        setCache(Toolkit.drawsInSoftware());
        size.set(firstSize);
        (side.isVertical() ? prefWidthProperty() : prefHeightProperty())
                .bind(Bindings.when(folded).then(strip).otherwise(Bindings.max(size, least)));
        grip.mouseTransparentProperty().bind(folded);
        centerProperty()
                .bind(Bindings.when(held)
                        .then((Node) null)
                        .otherwise(Bindings.when(folded.and(stripContent.isNotNull()))
                                .then(stripContent)
                                .otherwise(content)));
        visibleProperty().bind(wanted.and(filled));
        managedProperty().bind(visibleProperty());
    }

    /** Whether the user wants it shown. */
    BooleanProperty wanted() {
        return wanted;
    }

    /** Says how broad it is when folded, and what it then shows if not the edge of its content. */
    void foldTo(double breadth, Optional<Node> shown) {
        strip.set(breadth);
        stripContent.set(shown.orElse(null));
    }

    BooleanProperty folded() {
        return folded;
    }

    /** Whether its content can be seen. */
    ObservableValue<Boolean> isOpen() {
        return open;
    }

    void open() {
        wanted.set(true);
        folded.set(false);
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

    /** Makes it at least this large for now, until the user drags its edge. Its own size stays. */
    void growTo(double breadth) {
        least.set(breadth);
    }

    Side side() {
        return side;
    }

    /** The size that the user gave it. */
    DoubleProperty size() {
        return size;
    }

    /** Sets the size, limited to a share of {@code room}. */
    void resizeTo(double next, double room) {
        least.set(0);
        size.set(Math.max(SMALLEST, Math.min(room * LARGEST_SHARE, next)));
    }

    private void drag(Point2D at) {
        double next =
                side == Side.LEFT ? at.getX() : side == Side.RIGHT ? getWidth() - at.getX() : getHeight() - at.getY();
        resizeTo(next, side.isVertical() ? getScene().getWidth() : getScene().getHeight());
    }
}
