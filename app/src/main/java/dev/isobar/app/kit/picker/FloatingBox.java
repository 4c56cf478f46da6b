package dev.isobar.app.kit.picker;

import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;

/** A box on top of everything else in a window. Unlike a popup window, it does not take the keyboard focus. */
final class FloatingBox extends VBox {
    private static final double MARGIN = 8;

    FloatingBox(String style, double width, Node... parts) {
        super(parts);
        getStyleClass().addAll("floating-box", style);
        setPrefWidth(width);
        setManaged(false);
    }

    /** Shows the box below the anchor, or above it if there is no room. Call it again when the content changes. */
    void showAt(Scene scene, Bounds anchor) {
        if (!isShown()) {
            ((Pane) scene.getRoot()).getChildren().add(this);
        }
        applyCss();
        autosize();
        boolean fitsBelow = anchor.getMaxY() + getHeight() + MARGIN <= scene.getHeight();
        relocate(
                Math.rint(Math.max(MARGIN, Math.min(anchor.getMinX(), scene.getWidth() - getWidth() - MARGIN))),
                Math.rint(fitsBelow ? anchor.getMaxY() : Math.max(MARGIN, anchor.getMinY() - getHeight())));
    }

    boolean isShown() {
        return getParent() != null;
    }

    void hide() {
        if (getParent() instanceof Pane root) {
            root.getChildren().remove(this);
        }
    }
}
