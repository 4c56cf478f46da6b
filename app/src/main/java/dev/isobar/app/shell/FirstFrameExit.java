package dev.isobar.app.shell;

import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.shape.Rectangle;
import javafx.stage.Stage;

/**
 * With {@code -Disobar.exitAfterFirstFrame=true}, prints a line and exits as soon as a drawing is on the screen. The
 * launchers use such a start to list the classes for class data sharing. The installers' checks and the start-up
 * benchmark wait for the line.
 */
final class FirstFrameExit {
    private final Stage stage;
    private boolean drawn;

    private FirstFrameExit(Stage stage) {
        this.stage = stage;
    }

    static void ifAsked(Stage stage) {
        if (Boolean.getBoolean("isobar.exitAfterFirstFrame")) {
            stage.getScene().addPostLayoutPulseListener(new FirstFrameExit(stage)::exitIfDrawn);
        }
    }

    private void exitIfDrawn() {
        Scene scene = stage.getScene();
        int cards = scene.getRoot().lookupAll(".component").size();
        if (cards > 0 && !drawn) {
            drawn = true;
            Platform.runLater(() -> {
                // Taking a snapshot blocks until the current frame has been rendered.
                new Rectangle(1, 1).snapshot(null, null);
                System.out.println("Drew " + cards + " cards.");
                stage.hide();
            });
        }
    }
}
