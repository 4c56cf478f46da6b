package dev.isobar.app.canvas;

import java.util.function.Consumer;
import javafx.event.EventHandler;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.input.InputEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/** Feeds the pointer to the one gesture that is under way. Esc cancels it, and other keys wait until it is over. */
final class Gestures {
    private final Node canvas;
    private final EventHandler<InputEvent> filter = this::handle;
    private @Nullable Gesture current;
    private Subscription listening = Subscription.EMPTY;

    Gestures(Node canvas) {
        this.canvas = canvas;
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
                current.drag(new Point2D(mouse.getSceneX(), mouse.getSceneY()));
            } else if (mouse.getEventType().equals(MouseEvent.MOUSE_RELEASED)) {
                end(Gesture::finish);
            } else if (mouse.getEventType().equals(MouseEvent.MOUSE_MOVED)) {
                // The button is up, so another window took the release.
                end(Gesture::cancel);
            }
        }
    }

    private void end(Consumer<Gesture> how) {
        Gesture ending = current;
        current = null;
        listening.unsubscribe();
        if (ending != null) {
            how.accept(ending);
        }
    }
}
