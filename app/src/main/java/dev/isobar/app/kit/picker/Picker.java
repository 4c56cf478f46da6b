package dev.isobar.app.kit.picker;

import static dev.isobar.app.kit.control.Nodes.label;

import java.util.List;
import java.util.Optional;
import javafx.event.EventHandler;
import javafx.geometry.BoundingBox;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.util.Subscription;

/** A search field over a list. Enter or a click chooses an item; Esc or a click elsewhere cancels. */
public final class Picker {
    private static final double WIDTH = 520;
    private static final double TALLEST = 320;
    private static final double TOP = 80;

    private final TextField search = new TextField();
    private final PickerList list = new PickerList(this::choose);
    private final FloatingBox box = new FloatingBox("picker", WIDTH, search, list);
    private final Scene scene;
    private final List<PickerItem> items;
    private final Optional<Node> focusedBefore;
    private Subscription watching = Subscription.EMPTY;

    public Picker(Scene scene, String prompt, List<PickerItem> items) {
        this.scene = scene;
        this.items = items;
        focusedBefore = Optional.ofNullable(scene.getFocusOwner());

        search.setAccessibleText(prompt);

        box.getChildren().add(0, label(prompt, "title"));
        list.setPlaceholder(label("Nothing matches", "help"));
        search.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ESCAPE) {
                key.consume();
                closeAndRefocus();
            } else {
                list.press(key);
            }
        });
    }

    /** At the top of the window, in the middle. */
    public void show() {
        show("");
    }

    /** As {@link #show()}, with the first letters already typed. */
    public void show(String typed) {
        open(new Point2D((scene.getWidth() - WIDTH) / 2, TOP), typed);
    }

    /** At a point of the scene. */
    public void showAt(Point2D corner) {
        open(new Point2D(corner.getX(), Math.min(corner.getY(), scene.getHeight() - TALLEST - 32)), "");
    }

    private void open(Point2D corner, String typed) {
        search.setText(typed);
        search.textProperty().subscribe(text -> {
            list.show(PickerItem.matching(items, text));
            box.showAt(scene, new BoundingBox(corner.getX(), corner.getY(), 0, 0));
        });
        search.requestFocus();
        search.end();
        EventHandler<MouseEvent> outside = press -> {
            if (!box.getBoundsInParent().contains(press.getSceneX(), press.getSceneY())) {
                closeAndRefocus();
            }
        };
        scene.addEventFilter(MouseEvent.MOUSE_PRESSED, outside);
        watching = scene.focusOwnerProperty()
                .subscribe(this::close)
                .and(() -> scene.removeEventFilter(MouseEvent.MOUSE_PRESSED, outside));
    }

    private void choose(PickerItem item) {
        closeAndRefocus();
        item.onChoose().run();
    }

    private void closeAndRefocus() {
        close();
        focusedBefore.ifPresent(Node::requestFocus);
    }

    private void close() {
        watching.unsubscribe();
        box.hide();
    }
}
