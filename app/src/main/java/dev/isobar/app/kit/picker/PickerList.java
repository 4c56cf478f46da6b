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

/** Offers to choose from while the cursor stays in a text field. */
final class PickerList extends ListView<PickerItem> {
    private static final double ROW = 28;
    private static final int MOST_ROWS = 9;

    private final Consumer<PickerItem> onTake;

    PickerList(Consumer<PickerItem> onTake) {
        this.onTake = onTake;
        getStyleClass().addAll("offers", Tweaks.EDGE_TO_EDGE);
        setAccessibleText("Matches");
        setFocusTraversable(false);
        setFixedCellSize(ROW);
        setCellFactory(list -> new Row());
    }

    void show(List<PickerItem> offers) {
        getItems().setAll(offers);
        setPrefHeight(ROW * Math.max(1, Math.min(MOST_ROWS, offers.size())) + 2);
        getSelectionModel().selectFirst();
        scrollTo(0);
    }

    /** Moves on an arrow, and takes on Enter or Tab. It consumes the keys that it acts on. */
    void press(KeyEvent key) {
        int at = getSelectionModel().getSelectedIndex();
        switch (key.getCode()) {
            case DOWN -> moveTo(at + 1);
            case UP -> moveTo(at - 1);
            case ENTER, TAB ->
                Optional.ofNullable(getSelectionModel().getSelectedItem()).ifPresent(onTake);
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
                Optional.ofNullable(getItem()).ifPresent(onTake);
            });
        }

        @Override
        protected void updateItem(@Nullable PickerItem offer, boolean empty) {
            super.updateItem(offer, empty);
            setAccessibleText(offer == null ? null : offer.label() + ", " + offer.detail());
            setGraphic(offer == null ? null : view(offer));
        }

        private Node view(PickerItem offer) {
            Label detail = growing(label(offer.detail(), "quiet"));
            detail.setPrefWidth(0);
            detail.setMinWidth(0);
            HBox view = row("offer", label(offer.label(), "what"), detail, whole(offer.aside(), "quiet"));
            offer.icon().get().ifPresent(icon -> view.getChildren().add(0, icon));
            return view;
        }
    }
}
