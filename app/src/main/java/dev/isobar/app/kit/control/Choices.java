package dev.isobar.app.kit.control;

import java.util.List;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.collections.FXCollections;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;

/** Makes controls that choose one of a few values. */
public final class Choices {
    private Choices() {}

    /** A drop-down list, at its first value. */
    public static <T> ComboBox<T> list(List<T> values, Function<T, String> words) {
        ComboBox<T> box = new ComboBox<>(FXCollections.observableArrayList(values));
        box.setConverter(new StringConverter<>() {
            @Override
            public String toString(@Nullable T value) {
                return value == null ? "" : words.apply(value);
            }

            @Override
            public T fromString(String text) {
                return box.getValue();
            }
        });
        box.getSelectionModel().selectFirst();
        return box;
    }

    /** A row of joined buttons, of which the one for the property's value is down. */
    public static <T> HBox segments(List<T> values, Function<T, String> words, ObjectProperty<T> chosen) {
        HBox row = Nodes.row("segments");
        for (T value : values) {
            ToggleButton button = Nodes.styled(new ToggleButton(words.apply(value)), "segment");
            button.setMinWidth(Region.USE_PREF_SIZE);
            button.setOnAction(event -> {
                chosen.set(value);
                button.setSelected(true);
            });
            chosen.subscribe(now -> button.setSelected(value.equals(now)));
            row.getChildren().add(button);
        }
        return row;
    }
}
