package dev.isobar.app.design.inspector;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.row;

import dev.isobar.api.Field;
import dev.isobar.app.kit.action.Action;
import dev.isobar.model.declaration.Expression;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Value.Formula;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Edits a list of typed fields, with an expression for each where the property holds formulas. */
final class FieldRows {
    private final EditedComponent edited;
    private final Property property;
    private final RowList<Formula> rows;

    FieldRows(EditedComponent edited, Property property) {
        this.edited = edited;
        this.property = property;
        this.rows = new RowList<>(edited.document(), this::read, this::write);
    }

    Node build(Form form, Node... moreButtons) {
        VBox item = column("form-item", form.rows(rows, this::editor));
        Node add = Action.smallButton("Add", "fth-plus", () -> {
            add();
            Inspector.focusIn(item, Optional.of(edited.card().at(property, rows.size() - 1)));
        });
        HBox buttons = row("buttons", add);
        buttons.getChildren().addAll(moreButtons);
        item.getChildren().add(buttons);
        return item;
    }

    private Node editor(Form form, int index) {
        Consumer<UnaryOperator<Field>> update =
                change -> rows.update(index, old -> new Formula(change.apply(old.field()), old.expression()));
        TypeEditor type = new TypeEditor("Field", () -> rows.get(index).field(), update, 0);
        TextEntry name = form.text(
                "Field name",
                () -> rows.get(index).field().name(),
                typed -> update.accept(old -> new Field(typed.strip(), old.type(), old.optional())));
        VBox editor = column(
                "list-row",
                row(
                        "cells",
                        name.code(),
                        type.kindChoice(form),
                        type.optionalToggle(form),
                        rows.removeButton("Remove Field", index)),
                type.parts(form));
        if (hasFormulas()) {
            TextEntry entry = form.text(
                    "Expression",
                    () -> rows.get(index).expression(),
                    text -> rows.update(index, old -> new Formula(old.field(), text)));
            edited.expressions().assist(entry, () -> expression(index)).prompt("Java expression");
            editor.getStyleClass().add("formula");
            editor.getChildren().add(entry);
        }
        editor.getChildren()
                .add(form.problems(place -> place.equals(edited.card().at(property, index))));
        return form.at(() -> edited.card().at(property, index), editor);
    }

    private Optional<Expression> expression(int index) {
        return edited.card()
                .input()
                .flatMap(input -> edited.card().values().expressions(property, input).stream()
                        .skip(index)
                        .findFirst());
    }

    private void add() {
        rows.add(new Formula(
                TypeEditor.newField(read().stream().map(Formula::field).toList()), ""));
    }

    private boolean hasFormulas() {
        return property.kind() == Property.Kind.FORMULAS;
    }

    private List<Formula> read() {
        Value value = edited.value(property);
        if (value instanceof Value.Formulas list) {
            return list.formulas();
        }
        List<Field> fields = ((Value.Fields) value).schema().fields();
        return fields.stream().map(field -> new Formula(field, "")).toList();
    }

    private void write(List<Formula> formulas) {
        List<Field> fields = formulas.stream().map(Formula::field).toList();
        edited.set(property, hasFormulas() ? new Value.Formulas(formulas) : new Value.Fields(new Schema(fields)));
    }
}
