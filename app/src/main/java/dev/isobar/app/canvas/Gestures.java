package dev.isobar.app.canvas;

import java.util.function.Consumer;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.event.EventHandler;
import javafx.geometry.Point2D;
import javafx.scene.Scene;
import javafx.scene.input.InputEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.util.Duration;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/** Feeds the pointer to the one gesture that is under way. Esc cancels it, and other keys wait until it is over. */
final class Gestures {
    private static final double MAX_SCROLL_STEP = 30;

    private final CanvasView canvas;
    private final Timeline autoScroll = new Timeline(new KeyFrame(Duration.millis(30), event -> scroll()));
    private Point2D pointer = Point2D.ZERO;
    private final EventHandler<InputEvent> filter = this::handle;
    private @Nullable Gesture current;
    private Subscription listening = Subscription.EMPTY;

    Gestures(CanvasView canvas) {
        this.canvas = canvas;
        autoScroll.setCycleCount(Animation.INDEFINITE);
    }

    void begin(Gesture gesture) {
        end(Gesture::cancel);
        current = gesture;
        Scene scene = canvas.getScene();
        scene.addEventFilter(InputEvent.ANY, filter);
        listening = () -> scene.removeEventFilter(InputEvent.ANY, filter);
    }

    void cancel() {
        end(Gesture::cancel);
    }

    private void handle(InputEvent event) {
        if (event instanceof KeyEvent key && key.getEventType().equals(KeyEvent.KEY_PRESSED)) {
            key.consume();
            if (key.getCode() == KeyCode.ESCAPE) {
                end(Gesture::cancel);
            }
        } else if (event instanceof MouseEvent mouse && current != null) {
            if (mouse.getEventType().equals(MouseEvent.MOUSE_DRAGGED)) {
                pointer = new Point2D(mouse.getSceneX(), mouse.getSceneY());
                current.drag(pointer);
                if (current.autoScrolls()) {
                    autoScroll.play();
                }
            } else if (mouse.getEventType().equals(MouseEvent.MOUSE_RELEASED)) {
                end(Gesture::finish);
            } else if (mouse.getEventType().equals(MouseEvent.MOUSE_MOVED)) {
                // The button is up, so another window took the release.
                end(Gesture::cancel);
            }
        }
    }

    private void scroll() {
        Point2D at = canvas.sceneToLocal(pointer);
        Point2D by = new Point2D(scrollStep(at.getX(), canvas.getWidth()), scrollStep(at.getY(), canvas.getHeight()));
        if (current != null && by.magnitude() > 0) {
            canvas.moveTo(canvas.viewport().panned(by));
            current.drag(pointer);
        }
    }

    /** The further the pointer is outside the canvas, the faster the view scrolls. */
    private static double scrollStep(double at, double size) {
        double back = Math.max(0, Math.min(size, at)) - at;
        return Math.max(-MAX_SCROLL_STEP, Math.min(MAX_SCROLL_STEP, back / 2));
    }

    private void end(Consumer<Gesture> how) {
        Gesture ending = current;
        current = null;
        autoScroll.stop();
        listening.unsubscribe();
        if (ending != null) {
            how.accept(ending);
        }
    }
}
