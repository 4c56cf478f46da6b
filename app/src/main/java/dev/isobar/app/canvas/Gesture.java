package dev.isobar.app.canvas;

import javafx.geometry.Point2D;

/** One drag, from the press to the release. Points are in the scene's coordinates. */
interface Gesture {
    void drag(Point2D pointer);

    /** Whether the view scrolls while the pointer is outside the canvas. */
    default boolean autoScrolls() {
        return false;
    }

    /** Applies the gesture's change, at the position of the last drag. */
    void finish();

    /** Leaves everything as it was before the press. */
    void cancel();
}
