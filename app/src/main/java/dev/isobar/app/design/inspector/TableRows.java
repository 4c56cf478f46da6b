package dev.isobar.app.design.inspector;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.row;

import atlantafx.base.theme.Styles;
import dev.isobar.app.design.document.Document;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.model.Place;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.edit.Edits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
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
    private final Document document;
    private final Property table;
    private final Supplier<Value> value;
    private final Consumer<Value> write;
    private final IntFunction<Place> places;
    private final Cells cells;

    private interface Cells {
        Region editor(Form form, Property column, Supplier<String> read, Consumer<String> write);
    }

    TableRows(EditedComponent edited, Property table) {
        this.document = edited.document();
        this.table = table;
        this.value = () -> edited.value(table);
        this.write = rows -> edited.set(table, rows);
        this.places = row -> edited.card().at(table, row);
        this.cells = (form, column, read, change) -> new TextEditor(edited, column, read, change).build(form);
    }

    /** For a table that the whole topology shares. */
    TableRows(Document document, Property table) {
        this.document = document;
        this.table = table;
        this.value = () -> document.topology().shared().get(table);
        this.write = rows -> document.apply(Edits.setShared(table, rows));
        this.places = row -> new Place.AtShared(table.key(), row);
        this.cells = TextEditor::withoutInput;
    }

    Node build(Form form) {
        VBox item = column("form-item", form.rows(() -> read().size(), this::editor));
        Action add = new Action("Add", () -> {
            change(rows -> rows.add(Map.of()));
            Inspector.focusIn(item, Optional.of(places.apply(read().size() - 1)));
        });
        item.getChildren().add(add.icon("fth-plus").button(Styles.SMALL));
        return item;
    }

    private Node editor(Form form, int index) {
        VBox entry = column("form-item");
        for (Property column : table.columns()) {
            Region cell = cells.editor(
                    form,
                    column,
                    () -> read().get(index).getOrDefault(column.key(), ((Value.Text) column.fallback()).text()),
                    text -> set(index, column, text));
            Nodes.explain(cell, column::help);
            entry.getChildren()
                    .add(column.kind() == Property.Kind.FLAG ? cell : new VBox(Form.help(column.label()), cell));
        }
        entry.getChildren().add(form.problems(place -> place.equals(places.apply(index))));
        HBox box = row(
                "table-entry",
                Nodes.growing(entry),
                new Action("Remove Row", () -> change(rows -> rows.remove(index)))
                        .icon("fth-x")
                        .iconButton());
        box.setAlignment(Pos.TOP_LEFT);
        return form.at(() -> places.apply(index), box);
    }

    private void set(int index, Property column, String text) {
        change(rows -> {
            Map<String, String> cells = new HashMap<>(rows.get(index));
            cells.compute(column.key(), (key, before) -> new Value.Text(text).equals(column.fallback()) ? null : text);
            rows.set(index, cells);
        });
    }

    private List<Map<String, String>> read() {
        return ((Value.Rows) value.get()).rows();
    }

    private void change(Consumer<List<Map<String, String>>> change) {
        document.commitTyping();
        List<Map<String, String>> rows = new ArrayList<>(read());
        change.accept(rows);
        write.accept(new Value.Rows(rows));
    }
}
