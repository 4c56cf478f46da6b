package dev.isobar.app.kit.control;

import java.util.Objects;
import java.util.stream.Stream;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;

/** Scrolls to a node that code has focused. JavaFX does this by itself only for Tab. */
public final class Scrolling {
    private Scrolling() {}

    /** Brings a node to the middle of the scroll pane that it is in, unless it is in view. */
    public static void reveal(Node node) {
        Stream.iterate(node, Objects::nonNull, Node::getParent)
                .filter(ScrollPane.class::isInstance)
                .map(ScrollPane.class::cast)
                .findFirst()
                .ifPresent(pane -> {
                    Bounds box = pane.getContent().sceneToLocal(node.localToScene(node.getLayoutBounds()));
                    double view = pane.getViewportBounds().getHeight();
                    double hidden = pane.getContent().getLayoutBounds().getHeight() - view;
                    double top = pane.getVvalue() * hidden;
                    if (hidden > 0 && (box.getMinY() < top || box.getMaxY() > top + view)) {
                        pane.setVvalue(Math.max(0, Math.min(1, (box.getCenterY() - view / 2) / hidden)));
                    }
                });
    }
}
