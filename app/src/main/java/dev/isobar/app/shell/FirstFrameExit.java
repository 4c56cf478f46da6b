package dev.isobar.app.shell;

import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.shape.Rectangle;
import javafx.stage.Stage;

/**
 * A start that ends as soon as a drawing is on the screen. The launchers list from one which classes to share, and the
 * installers' checks and the start-up benchmark wait for its line.
 */
final class FirstFrameExit {
    private final Stage stage;
    private boolean drawn;

    private FirstFrameExit(Stage stage) {
        this.stage = stage;
    }

    static void ifAsked(Stage stage) {
        if (Boolean.getBoolean("isobar.rehearsal")) {
            stage.getScene().addPostLayoutPulseListener(new FirstFrameExit(stage)::look);
        }
    }

    private void look() {
        Scene scene = stage.getScene();
        int cards = scene.getRoot().lookupAll(".component").size();
        if (cards > 0 && !drawn) {
            drawn = true;
            Platform.runLater(() -> {
                // A snapshot waits its turn behind the frame that is being rendered.
                new Rectangle(1, 1).snapshot(null, null);
                System.out.println("Drew " + cards + " cards.");
                stage.hide();
            });
        }
    }
}
