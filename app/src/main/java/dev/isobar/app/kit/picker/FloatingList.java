package dev.isobar.app.kit.picker;

import java.util.List;
import javafx.geometry.Bounds;
import javafx.scene.Scene;
import javafx.scene.input.KeyEvent;

/** A list over the window, to choose from while the focus stays in a text. */
public final class FloatingList {
    private final PickerList list = new PickerList(this::choose);
    private final FloatingBox box;

    public FloatingList(double width) {
        box = new FloatingBox("suggestions", width, list);
    }

    /** With no items, it hides. */
    public void show(List<PickerItem> items, Scene scene, Bounds anchor) {
        if (items.isEmpty()) {
            box.hide();
        } else {
            list.show(items);
            place(scene, anchor);
        }
    }

    void place(Scene scene, Bounds anchor) {
        box.showAt(scene, anchor);
    }

    /** Up and Down move the selection; Enter and Tab choose. Only those keys are consumed. */
    public void press(KeyEvent key) {
        list.press(key);
    }

    public boolean isShown() {
        return box.isShown();
    }

    public void hide() {
        box.hide();
    }

    private void choose(PickerItem item) {
        box.hide();
        item.onChoose().run();
    }
}
