package dev.isobar.app.canvas;

import javafx.animation.PauseTransition;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.util.Duration;

/** Knows when the user works on a canvas with the pointer, so that nothing moves under it. */
final class PointerWatch {
    private static final Duration DOUBLE_CLICK = Duration.millis(300);

    private final BooleanProperty clicking = new SimpleBooleanProperty();
    private final BooleanProperty staying = new SimpleBooleanProperty();
    private final PauseTransition secondClick = new PauseTransition(DOUBLE_CLICK);

    PointerWatch(Node canvas) {
        secondClick.setOnFinished(event -> clicking.set(false));
        canvas.addEventFilter(MouseEvent.MOUSE_PRESSED, event -> {
            secondClick.stop();
            clicking.set(true);
            staying.set(true);
        });
        canvas.addEventFilter(MouseEvent.MOUSE_RELEASED, event -> secondClick.playFromStart());
        // Another window can take the release.
        canvas.addEventFilter(MouseEvent.MOUSE_MOVED, event -> {
            if (clicking.get()) {
                secondClick.play();
            }
        });
        canvas.addEventHandler(MouseEvent.MOUSE_EXITED, event -> {
            if (!event.isPrimaryButtonDown()) {
                staying.set(false);
            }
        });
        canvas.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (!clicking.get() && !key.getCode().isModifierKey()) {
                staying.set(false);
            }
        });
    }

    /** From a press until it is too late for a second click. */
    ObservableValue<Boolean> clicking() {
        return clicking;
    }

    /** From a press until the pointer leaves the canvas, or the user turns to the keys. */
    ObservableValue<Boolean> staying() {
        return staying;
    }
}
