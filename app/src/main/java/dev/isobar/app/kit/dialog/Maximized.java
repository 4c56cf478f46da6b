package dev.isobar.app.kit.dialog;

import javafx.application.Platform;
import javafx.stage.Stage;
import javafx.stage.Window;

/**
 * On GTK, a modal dialog fixes its owner's size, and some window managers then take that window out of its maximized
 * state. A dialog that opens over another, or straight after it, finds the window so, and must not take that for the
 * user's choice.
 */
final class Maximized {
    private int openDialogs;
    private boolean wanted;

    private Maximized() {}

    /** Call it as the dialog shows, and run the result once that has closed. */
    static Runnable keep(Window owner) {
        if (!(owner instanceof Stage stage)) {
            return () -> {};
        }
        Maximized state = (Maximized) stage.getProperties().computeIfAbsent(Maximized.class, key -> new Maximized());
        state.wanted |= stage.isMaximized();
        state.openDialogs++;
        return () -> {
            state.openDialogs--;
            Platform.runLater(() -> state.restore(stage));
        };
    }

    private void restore(Stage stage) {
        if (openDialogs == 0 && wanted) {
            wanted = false;
            stage.setMaximized(true);
        }
    }
}
