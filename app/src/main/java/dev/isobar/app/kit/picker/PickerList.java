package dev.isobar.app.kit.picker;

import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.whole;

import atlantafx.base.theme.Tweaks;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** A list of items to choose from while the focus stays in a text field. */
final class PickerList extends ListView<PickerItem> {
    private static final double ROW = 28;
    private static final int MOST_ROWS = 9;

    private final Consumer<PickerItem> onChoose;

    PickerList(Consumer<PickerItem> onChoose) {
        this.onChoose = onChoose;
        getStyleClass().addAll("picker-list", Tweaks.EDGE_TO_EDGE);
        setAccessibleText("Matches");
        setFocusTraversable(false);
        setFixedCellSize(ROW);
        setCellFactory(list -> new Row());
    }

    void show(List<PickerItem> items) {
        getItems().setAll(items);
        setPrefHeight(ROW * Math.max(1, Math.min(MOST_ROWS, items.size())) + 2);
        getSelectionModel().selectFirst();
        scrollTo(0);
    }

    /** Up and Down move the selection; Enter and Tab choose. Only those keys are consumed. */
    void press(KeyEvent key) {
        int at = getSelectionModel().getSelectedIndex();
        switch (key.getCode()) {
            case DOWN -> moveTo(at + 1);
            case UP -> moveTo(at - 1);
            case ENTER, TAB ->
                Optional.ofNullable(getSelectionModel().getSelectedItem()).ifPresent(onChoose);
            default -> {
                return;
            }
        }
        key.consume();
    }

    private void moveTo(int index) {
        if (!getItems().isEmpty()) {
            int row = Math.floorMod(index, getItems().size());
            getSelectionModel().select(row);
            scrollTo(Math.max(0, row - MOST_ROWS / 2));
        }
    }

    private final class Row extends ListCell<PickerItem> {
        Row() {
            setPrefWidth(0);
            // A filter, since the list would otherwise take the focus from the field.
            addEventFilter(MouseEvent.MOUSE_PRESSED, press -> {
                press.consume();
                Optional.ofNullable(getItem()).ifPresent(onChoose);
            });
        }

        @Override
        protected void updateItem(@Nullable PickerItem item, boolean empty) {
            super.updateItem(item, empty);
            setAccessibleText(item == null ? null : item.label() + ", " + item.detail());
            setGraphic(item == null ? null : view(item));
        }

        private Node view(PickerItem item) {
            Label detail = growing(label(item.detail(), "quiet"));
            detail.setPrefWidth(0);
            detail.setMinWidth(0);
            HBox view = row("picker-item", label(item.label(), "what"), detail, whole(item.aside(), "quiet"));
            item.icon().get().ifPresent(icon -> view.getChildren().add(0, icon));
            return view;
        }
    }
}
