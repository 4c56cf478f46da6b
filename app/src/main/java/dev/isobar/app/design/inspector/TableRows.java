package dev.isobar.app.design.inspector;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.row;

import dev.isobar.app.design.document.Document;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.model.Place;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.edit.Edits;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Edits a property that is a table: a box for each row, with an editor for each column. */
final class TableRows {
    private final Property table;
    private final RowList<Map<String, String>> rows;
    private final IntFunction<Place> places;
    private final Cells cells;

    private interface Cells {
        Region editor(Form form, Property column, Supplier<String> read, Consumer<String> write);
    }

    TableRows(EditedComponent edited, Property table) {
        this.table = table;
        this.rows = rowsOf(edited.document(), () -> edited.value(table), value -> edited.set(table, value));
        this.places = row -> edited.card().at(table, row);
        this.cells = (form, column, read, change) -> new TextEditor(edited, column, read, change).build(form);
    }

    /** For a table that the whole topology shares. */
    TableRows(Document document, Property table) {
        this.table = table;
        this.rows = rowsOf(
                document,
                () -> document.topology().shared().get(table),
                value -> document.apply(Edits.setShared(table, value)));
        this.places = row -> new Place.AtShared(table.key(), row);
        this.cells = TextEditor::withoutInput;
    }

    Node build(Form form) {
        VBox item = column("form-item", form.rows(rows, this::editor));
        item.getChildren().add(Action.smallButton("Add", "fth-plus", () -> {
            rows.add(Map.of());
            Inspector.focusIn(item, Optional.of(places.apply(rows.size() - 1)));
        }));
        return item;
    }

    private Node editor(Form form, int index) {
        VBox entry = column("form-item");
        for (Property column : table.columns()) {
            Region cell = cells.editor(
                    form,
                    column,
                    () -> rows.get(index).getOrDefault(column.key(), ((Value.Text) column.fallback()).text()),
                    text -> set(index, column, text));
            Nodes.explain(cell, column::help);
            entry.getChildren()
                    .add(column.kind() == Property.Kind.FLAG ? cell : new VBox(Form.help(column.label()), cell));
        }
        entry.getChildren().add(form.problems(place -> place.equals(places.apply(index))));
        HBox box = row("table-entry", Nodes.growing(entry), rows.removeButton("Remove Row", index));
        box.setAlignment(Pos.TOP_LEFT);
        return form.at(() -> places.apply(index), box);
    }

    private void set(int index, Property column, String text) {
        rows.update(index, old -> {
            Map<String, String> cells = new HashMap<>(old);
            cells.compute(column.key(), (key, before) -> new Value.Text(text).equals(column.fallback()) ? null : text);
            return cells;
        });
    }

    private static RowList<Map<String, String>> rowsOf(Document document, Supplier<Value> read, Consumer<Value> write) {
        return new RowList<>(
                document, () -> ((Value.Rows) read.get()).rows(), rows -> write.accept(new Value.Rows(rows)));
    }
}
