package dev.isobar.app.design.inspector;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.styled;
import static java.util.stream.Collectors.toSet;

import atlantafx.base.theme.Styles;
import dev.isobar.app.kit.action.Action;
import dev.isobar.model.declaration.Expression;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Value.Formula;
import dev.isobar.model.schema.Field;
import dev.isobar.model.schema.FieldType;
import dev.isobar.model.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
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
            Stream.of(FieldType.values()).map(FieldType::word).toList();

    private final EditedComponent edited;
    private final Property property;

    FieldRows(EditedComponent edited, Property property) {
        this.edited = edited;
        this.property = property;
    }

    Node build(Form form, Node... moreButtons) {
        VBox item = column("form-item", form.rows(() -> read().size(), this::editor));
        Action add = new Action("Add", () -> {
            add();
            Inspector.focusIn(item, Optional.of(edited.card().at(property, read().size() - 1)));
        });
        HBox buttons = row("buttons", add.icon("fth-plus").button(Styles.SMALL));
        buttons.getChildren().addAll(moreButtons);
        item.getChildren().add(buttons);
        return item;
    }

    private Node editor(Form form, int index) {
        Supplier<Field> field = () -> read().get(index).field();
        Consumer<Field> setField = changed -> change(
                rows -> rows.set(index, new Formula(changed, rows.get(index).expression())));
        ToggleButton optional = styled(new ToggleButton("?"), "optional");
        optional.setAccessibleText("Optional");
        optional.setTooltip(new Tooltip("Optional: the value may be missing"));
        optional.setOnAction(event ->
                setField.accept(new Field(field.get().name(), field.get().type(), optional.isSelected())));
        form.onRefresh(() -> optional.setSelected(field.get().optional()));
        VBox editor = column(
                "list-row",
                row(
                        "cells",
                        form.text(
                                        "Field name",
                                        () -> field.get().name(),
                                        name -> setField.accept(new Field(
                                                name.strip(),
                                                field.get().type(),
                                                field.get().optional())))
                                .code(),
                        form.choice(
                                "Field type",
                                TYPES,
                                () -> field.get().type().word(),
                                word -> setField.accept(new Field(
                                        field.get().name(),
                                        FieldType.valueOf(word.toUpperCase(Locale.ROOT)),
                                        field.get().optional()))),
                        optional,
                        new Action("Remove Field", () -> change(rows -> rows.remove(index)))
                                .icon("fth-x")
                                .iconButton()));
        if (hasFormulas()) {
            editor.getStyleClass().add("formula");
            editor.getChildren()
                    .add(edited.expressions()
                            .assist(
                                    form.text(
                                            "Expression",
                                            () -> read().get(index).expression(),
                                            text -> change(rows -> rows.set(index, new Formula(field.get(), text)))),
                                    () -> expression(index))
                            .prompt("Java expression"));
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
        change(rows -> rows.add(new Formula(Field.of(name, FieldType.STRING), "")));
    }

    private boolean hasFormulas() {
        return property.kind() == Property.Kind.FORMULAS;
    }

    private List<Formula> read() {
        Value value = edited.value(property);
        return value instanceof Value.Formulas list
                ? list.formulas()
                : ((Value.Fields) value)
                        .schema().fields().stream()
                                .map(field -> new Formula(field, ""))
                                .toList();
    }

    private void change(Consumer<List<Formula>> change) {
        edited.document().commitTyping();
        List<Formula> rows = new ArrayList<>(read());
        change.accept(rows);
        edited.set(
                property,
                hasFormulas()
                        ? new Value.Formulas(rows)
                        : new Value.Fields(
                                new Schema(rows.stream().map(Formula::field).toList())));
    }
}
