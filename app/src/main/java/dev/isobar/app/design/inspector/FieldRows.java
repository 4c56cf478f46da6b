package dev.isobar.app.design.inspector;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.styled;
import static java.util.stream.Collectors.toSet;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.app.kit.action.Action;
import dev.isobar.model.declaration.Expression;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Value.Formula;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Edits a list of typed fields, with an expression for each where the property holds formulas. */
final class FieldRows {
    private static final List<String> TYPES =
            Stream.of(Type.Scalar.values()).map(String::valueOf).toList();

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
        Supplier<Field> field = () -> rows.get(index).field();
        Consumer<Field> setField = changed -> rows.update(index, old -> new Formula(changed, old.expression()));
        ToggleButton optional = styled(new ToggleButton("?"), "optional");
        optional.setAccessibleText("Optional");
        optional.setTooltip(new Tooltip("Optional: the value may be missing"));
        optional.setOnAction(event ->
                setField.accept(new Field(field.get().name(), field.get().type(), optional.isSelected())));
        form.onRefresh(() -> optional.setSelected(field.get().optional()));
        TextEntry name = form.text("Field name", () -> field.get().name(), typed -> {
            Field old = field.get();
            setField.accept(new Field(typed.strip(), old.type(), old.optional()));
        });
        Node type = form.choice("Field type", TYPES, () -> field.get().type().toString(), word -> {
            Field old = field.get();
            setField.accept(new Field(old.name(), Type.of(word), old.optional()));
        });
        VBox editor =
                column("list-row", row("cells", name.code(), type, optional, rows.removeButton("Remove Field", index)));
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
        Set<String> taken = read().stream().map(row -> row.field().name()).collect(toSet());
        String name = IntStream.iterate(1, n -> n + 1)
                .mapToObj(n -> "field" + n)
                .filter(free -> !taken.contains(free))
                .findFirst()
                .orElseThrow();
        rows.add(new Formula(Field.of(name, Type.STRING), ""));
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
