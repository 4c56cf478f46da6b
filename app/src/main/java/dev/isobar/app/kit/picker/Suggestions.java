package dev.isobar.app.kit.picker;

import java.util.List;
import javafx.application.Platform;
import javafx.geometry.Bounds;
import javafx.scene.Scene;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;

/** Completion under a text field. It opens as the user types, or on Ctrl+Space; Enter or Tab chooses an item. */
public final class Suggestions {
    private final TextInputControl field;
    private final Source source;
    private final FloatingList list;

    /** Knows what could be typed next. */
    @FunctionalInterface
    public interface Source {
        /**
         * {@code asked} is true when the user opened the list by key. Otherwise return nothing for complete text, so
         * that Enter applies the text.
         */
        List<PickerItem> suggest(TextInputControl field, boolean asked);
    }

    private Suggestions(TextInputControl field, double width, Source source) {
        this.field = field;
        this.source = source;
        list = new FloatingList(width);
    }

    public static void install(TextInputControl field, double width, Source source) {
        Suggestions suggestions = new Suggestions(field, width, source);
        field.addEventFilter(KeyEvent.KEY_PRESSED, suggestions::press);
        field.addEventFilter(KeyEvent.KEY_TYPED, key -> {
            if (key.getCharacter().matches("\\P{Cc}+") && !key.isShortcutDown() && !key.isControlDown()) {
                suggestions.updateSoon();
            }
        });
        field.addEventFilter(MouseEvent.MOUSE_PRESSED, press -> suggestions.list.hide());
        field.focusedProperty().subscribe(suggestions.list::hide);
        field.localToSceneTransformProperty().subscribe(suggestions::follow);
    }

    private void press(KeyEvent key) {
        KeyCode code = key.getCode();
        if ((code == KeyCode.SPACE && key.isControlDown()) || (code == KeyCode.DOWN && !list.isShown())) {
            key.consume();
            update(true);
        } else if (list.isShown() && code == KeyCode.ESCAPE) {
            key.consume();
            list.hide();
        } else if (list.isShown()) {
            list.press(key);
        }
        if (code == KeyCode.BACK_SPACE
                || code == KeyCode.DELETE
                || (code.isNavigationKey() && list.isShown() && !key.isConsumed())) {
            updateSoon();
        }
    }

    /** Deferred, so that the field has handled the key first. */
    private void updateSoon() {
        Platform.runLater(() -> update(false));
    }

    private void update(boolean asked) {
        Scene scene = field.getScene();
        List<PickerItem> items =
                scene != null && field.equals(scene.getFocusOwner()) ? source.suggest(field, asked) : List.of();
        list.show(items, scene, bounds());
    }

    private void follow() {
        if (list.isShown() && field.getScene() != null) {
            list.place(field.getScene(), bounds());
        }
    }

    private Bounds bounds() {
        return field.localToScene(field.getLayoutBounds());
    }
}
