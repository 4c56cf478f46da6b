package dev.isobar.app.canvas;

import javafx.geometry.Point2D;

/** One drag, from the press to the release. Points are in the scene's coordinates. */
interface Gesture {
    void drag(Point2D pointer);

    /** Whether the view moves after the pointer once that has left the canvas. */
    default boolean pullsView() {
        return false;
    }

    /** Makes its change, at the place of the last drag. */
    void finish();

    /** Leaves everything as it was before the press. */
    void cancel();
}
