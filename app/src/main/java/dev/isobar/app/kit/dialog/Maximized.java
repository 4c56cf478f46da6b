package dev.isobar.app.kit.dialog;

import javafx.application.Platform;
import javafx.stage.Stage;
import javafx.stage.Window;

/** On GTK, a modal dialog fixes its owner's size, and some window managers then take that window out of its maximized state. */
final class Maximized {
    private Maximized() {}

    /** Call it before the dialog shows, and run the result once that has closed. */
    static Runnable keep(Window owner) {
        if (owner instanceof Stage stage && stage.isMaximized()) {
            return () -> Platform.runLater(() -> stage.setMaximized(true));
        }
        return () -> {};
    }
}
