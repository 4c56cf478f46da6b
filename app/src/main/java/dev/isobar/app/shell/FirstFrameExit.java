package dev.isobar.app.shell;

import java.util.concurrent.atomic.AtomicBoolean;
import javafx.application.Platform;
import javafx.scene.shape.Rectangle;
import javafx.stage.Stage;

/**
 * With {@code -Disobar.exitAfterFirstFrame=true}, prints a line and exits as soon as a drawing is on the screen. The
 * launchers use such a start to list the classes for class data sharing. The installers' checks and the start-up
 * benchmark wait for the line.
 */
final class FirstFrameExit {
    private FirstFrameExit() {}

    static void ifAsked(Stage stage) {
        if (Boolean.getBoolean("isobar.exitAfterFirstFrame")) {
            AtomicBoolean drawn = new AtomicBoolean();
            stage.getScene().addPostLayoutPulseListener(() -> exitIfDrawn(stage, drawn));
        }
    }

    private static void exitIfDrawn(Stage stage, AtomicBoolean drawn) {
        int cards = stage.getScene().getRoot().lookupAll(".component").size();
        if (cards > 0 && !drawn.getAndSet(true)) {
            Platform.runLater(() -> {
                // Taking a snapshot blocks until the current frame has been rendered.
                new Rectangle(1, 1).snapshot(null, null);
                System.out.println("Drew " + cards + " cards.");
                stage.hide();
            });
        }
    }
}
