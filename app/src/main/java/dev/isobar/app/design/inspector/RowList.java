package dev.isobar.app.design.inspector;

import dev.isobar.app.design.document.Document;
import dev.isobar.app.kit.action.Action;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import javafx.scene.Node;

/** A list in a document that a form edits row by row. Each change first applies the text that is being typed. */
record RowList<T>(Document document, Supplier<List<T>> read, Consumer<List<T>> write) {
    int size() {
        return read.get().size();
    }

    T get(int index) {
        return read.get().get(index);
    }

    void add(T row) {
        change(rows -> rows.add(row));
    }

    void update(int index, UnaryOperator<T> update) {
        change(rows -> rows.set(index, update.apply(rows.get(index))));
    }

    Node removeButton(String name, int index) {
        return Action.iconButton(name, "fth-x", () -> change(rows -> rows.remove(index)));
    }

    private void change(Consumer<List<T>> change) {
        document.commitTyping();
        List<T> rows = new ArrayList<>(read.get());
        change.accept(rows);
        write.accept(rows);
    }
}
