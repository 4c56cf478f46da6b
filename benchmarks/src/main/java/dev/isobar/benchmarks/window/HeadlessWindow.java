package dev.isobar.benchmarks.window;

import dev.isobar.app.canvas.CanvasView;
import dev.isobar.app.kit.theme.Appearance;
import dev.isobar.app.kit.theme.Toolkit;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.layout.StackPane;
import javafx.scene.shape.Rectangle;
import javafx.stage.Stage;

/** A window of 1280 by 720 that holds only a canvas, drawn in software on no display, with no limit on frames a second. */
final class HeadlessWindow {
    static final int WIDTH = 1280;
    static final int HEIGHT = 720;

    private final StackPane root = new StackPane();

    HeadlessWindow() {
        System.setProperty("glass.platform", "Monocle");
        System.setProperty("monocle.platform", "Headless");
        System.setProperty("headless.geometry", WIDTH + "x" + HEIGHT + "-32");
        System.setProperty("prism.order", "sw");
        System.setProperty("javafx.animation.fullspeed", "true");
        Toolkit.start();
        Appearance.loadFonts();
        onFxThread(() -> {
            Stage stage = new Stage();
            stage.setScene(new Scene(root, WIDTH, HEIGHT));
            new Appearance(false).dress(stage.getScene());
            stage.show();
            return stage;
        });
    }

    static <T> T onFxThread(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, Platform::runLater).join();
    }

    /** Returns once the canvas has been drawn. */
    void show(CanvasView canvas) {
        frames(2, frame -> {
            if (frame == 0) {
                root.getChildren().setAll(canvas);
            }
        });
    }

    /** Calls {@code step} before each frame. Returns the mean milliseconds of a frame, once the last is rendered. */
    double frames(int count, IntConsumer step) {
        CompletableFuture<Double> result = new CompletableFuture<>();
        long start = System.nanoTime();
        AnimationTimer timer = new AnimationTimer() {
            private int frame;

            @Override
            public void handle(long now) {
                try {
                    if (frame < count) {
                        step.accept(frame++);
                        return;
                    }
                    stop();
                    // A snapshot blocks until the render thread has finished the current frame.
                    new Rectangle(1, 1).snapshot(null, null);
                    result.complete((System.nanoTime() - start) / 1e6 / count);
                } catch (RuntimeException e) {
                    stop();
                    result.completeExceptionally(e);
                }
            }
        };
        Platform.runLater(timer::start);
        return result.join();
    }
}
