package dev.isobar.benchmarks.window;

import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.layout.Pane;
import javafx.scene.shape.Rectangle;
import javafx.stage.Screen;
import javafx.stage.Stage;

/** Opens a window of Isobar's size with nothing in it, and prints a line when its first frame is rendered. */
public final class EmptyWindow {
    private EmptyWindow() {}

    public static void main(String[] args) {
        Platform.startup(() -> {
            Stage stage = new Stage();
            stage.setScene(new Scene(new Pane()));
            stage.setWidth(Math.min(1520, Screen.getPrimary().getVisualBounds().getWidth()));
            stage.setHeight(Math.min(920, Screen.getPrimary().getVisualBounds().getHeight()));
            stage.getScene()
                    .addPostLayoutPulseListener(() -> Platform.runLater(() -> {
                        new Rectangle(1, 1).snapshot(null, null);
                        System.out.println("Drew 0 cards.");
                        Runtime.getRuntime().halt(0);
                    }));
            stage.show();
        });
    }
}
