package dev.isobar.app.kit.picker;

import java.util.List;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.layout.Region;

/** A note over the window, which takes neither the focus nor a click. */
public final class FloatingNote {
    private static final double WIDEST = 620;

    private final FloatingBox box = new FloatingBox("floating-note", Region.USE_COMPUTED_SIZE);

    public FloatingNote() {
        box.setMaxWidth(WIDEST);
        box.setMouseTransparent(true);
    }

    /** Above the anchor, which leaves the room below it to a list. */
    public void show(List<? extends Node> lines, Scene scene, Bounds anchor) {
        box.getChildren().setAll(lines);
        box.showAt(scene, anchor);
        if (anchor.getMinY() > box.getHeight()) {
            box.setLayoutY(Math.rint(anchor.getMinY() - box.getHeight()));
        }
    }

    public boolean isShown() {
        return box.isShown();
    }

    public void hide() {
        box.hide();
    }
}
