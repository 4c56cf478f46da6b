package dev.isobar.app.inspector;

import static dev.isobar.app.look.Parts.column;
import static dev.isobar.app.look.Parts.row;

import atlantafx.base.theme.Styles;
import dev.isobar.app.action.Action;
import dev.isobar.app.look.Parts;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Edits a property that is a table: a box for each row, with an editor for each column. */
final class TableRows {
    private final Subject subject;
    private final Property table;

    TableRows(Subject subject, Property table) {
        this.subject = subject;
        this.table = table;
    }

    Node build(Form form) {
        return column(
                "form-item",
                form.rows(() -> read().size(), this::editor),
                new Action("Add", () -> change(rows -> rows.add(Map.of())))
                        .icon("fth-plus")
                        .button(Styles.SMALL));
    }

    private Node editor(Form form, int index) {
        VBox cells = column("form-item");
        for (Property column : table.columns()) {
            Region cell = new TextEditor(
                            subject,
                            column,
                            () -> read().get(index).getOrDefault(column.key(), ((Value.Text) column.fallback()).text()),
                            text -> set(index, column, text))
                    .build(form);
            Parts.explain(cell, column::help);
            cells.getChildren()
                    .add(column.kind() == Property.Kind.FLAG ? cell : new VBox(Form.help(column.label()), cell));
        }
        cells.getChildren()
                .add(form.problems(place -> place.equals(subject.card().at(table, index))));
        HBox box = row(
                "table-entry",
                Parts.growing(cells),
                new Action("Remove Row", () -> change(rows -> rows.remove(index)))
                        .icon("fth-x")
                        .iconButton());
        box.setAlignment(Pos.TOP_LEFT);
        return form.at(() -> subject.card().at(table, index), box);
    }

    private void set(int index, Property column, String text) {
        change(rows -> {
            Map<String, String> cells = new HashMap<>(rows.get(index));
            cells.compute(column.key(), (key, before) -> new Value.Text(text).equals(column.fallback()) ? null : text);
            rows.set(index, cells);
        });
    }

    private List<Map<String, String>> read() {
        return ((Value.Rows) subject.value(table)).rows();
    }

    private void change(Consumer<List<Map<String, String>>> change) {
        subject.document().commitTyping();
        List<Map<String, String>> rows = new ArrayList<>(read());
        change.accept(rows);
        subject.set(table, new Value.Rows(rows));
    }
}
