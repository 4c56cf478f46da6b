package dev.isobar.app.canvas;

import atlantafx.base.theme.Styles;
import dev.isobar.app.kit.action.Action;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;

/** The zoom buttons in a corner of a canvas. */
public final class ZoomBar extends HBox {
    /** How much of the foot of the canvas the bar takes, with its margin. */
    static final double WIDTH = 140;

    public ZoomBar(CanvasView canvas) {
        getStyleClass().add("zoom-bar");
        setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        StackPane.setAlignment(this, Pos.BOTTOM_RIGHT);
        StackPane.setMargin(this, new Insets(10));
        getChildren()
                .addAll(
                        Action.iconButton("Zoom Out", "fth-minus", canvas::zoomOut),
                        new Action("Actual Size", canvas::zoomToActualSize)
                                .named(canvas.zoom().map(zoom -> Math.round(zoom * 100) + "%"))
                                .button(Styles.FLAT, "percent"),
                        Action.iconButton("Zoom In", "fth-plus", canvas::zoomIn),
                        Action.iconButton("Zoom to Fit", "fth-maximize", canvas::fit));
        getChildren().forEach(button -> button.setFocusTraversable(false));
    }
}
