package dev.isobar.app.preview;

import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.isobar.app.look.Parts;
import dev.isobar.compiler.preview.Sample;
import dev.isobar.model.schema.Field;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;

/** Tuples under their typed fields. The selected ones are copied as JSON Lines. */
final class TuplesTable extends TableView<Sample> {
    private static final double CHARACTER_WIDTH = 7.4;

    TuplesTable() {
        Parts.styled(this, "tuples", Styles.DENSE, Styles.STRIPED, Tweaks.EDGE_TO_EDGE);
        setAccessibleText("Tuples");
        getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        setOnKeyPressed(key -> {
            if (key.isShortcutDown() && key.getCode() == KeyCode.C) {
                Clipboard.getSystemClipboard()
                        .setContent(Map.of(
                                DataFormat.PLAIN_TEXT, lines(getSelectionModel().getSelectedItems())));
                key.consume();
            }
        });
    }

    static String lines(List<Sample> tuples) {
        return tuples.stream().map(tuple -> tuple + "\n").collect(joining());
    }

    void show(Selected selected) {
        List<Sample> tuples = selected.tuples().orElse(List.of());
        getColumns()
                .setAll(selected.fields().stream()
                        .map(name -> column(name, selected.schema().field(name), tuples))
                        .toList());
        getItems().setAll(tuples);
    }

    private static TableColumn<Sample, String> column(String name, Optional<Field> field, List<Sample> tuples) {
        TableColumn<Sample, String> column =
                new TableColumn<>(field.map(Field::toString).orElse(name));
        column.setCellValueFactory(
                cell -> new ReadOnlyStringWrapper(cell.getValue().text(name).replace('\n', ' ')));
        column.setSortable(false);
        int longest = tuples.stream()
                .limit(100)
                .mapToInt(tuple -> tuple.text(name).length())
                .max()
                .orElse(0);
        column.setPrefWidth(28
                + CHARACTER_WIDTH
                        * Math.min(70, Math.max(longest, column.getText().length())));
        return column;
    }
}
