package dev.isobar.app.design.inspector;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.row;

import dev.isobar.api.Field;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.Expression;
import dev.isobar.model.declaration.FieldReading;
import dev.isobar.model.declaration.FieldRename;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Value.Formula;
import dev.isobar.model.edit.Edits;
import dev.isobar.model.edit.FieldRenames;
import dev.isobar.model.schema.Schema;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Edits a list of typed fields, with an expression for each where the property holds formulas. */
final class FieldRows {
    private final EditedComponent edited;
    private final Property property;
    private final RowList<Formula> rows;
    private final Label refusal = Nodes.paragraph("", "fault");
    private final Label effect = Nodes.paragraph("", "help");

    /** The paths of the fields and members that still have the name that they were added with. */
    private final Set<String> unnamed = new HashSet<>();

    FieldRows(EditedComponent edited, Property property) {
        this.edited = edited;
        this.property = property;
        this.rows = new RowList<>(edited.document(), this::read, this::write);
    }

    Node build(Form form, Node... moreButtons) {
        Nodes.say(refusal, "");
        Nodes.say(effect, "");
        VBox item = column("form-item", form.rows(rows, this::editor), refusal, effect);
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
        TextEntry name = form.checkedText(
                "Field name", () -> rows.get(index).field().name(), typed -> rename(index, typed.strip()));
        VBox editor = column(
                "list-row",
                row(
                        "cells",
                        name.code(),
                        type.kindChoice(form),
                        type.optionalToggle(form),
                        rows.removeButton("Remove Field", index)),
                type.parts(form),
                form.list("rows", () -> titlesOf(index), this::titleNote));
        if (hasFormulas()) {
            Node entry = new ExpressionEntry(
                    form,
                    edited,
                    "Expression",
                    () -> rows.get(index).expression(),
                    text -> rows.update(index, old -> new Formula(old.field(), text)),
                    () -> expression(index),
                    index);
            editor.getStyleClass().add("formula");
            editor.getChildren().add(entry);
        }
        editor.getChildren()
                .add(form.problems(place -> place.equals(edited.card().at(property, index))));
        return form.at(() -> edited.card().at(property, index), editor);
    }

    /** A name that cannot be followed is refused, or the next rename would not know which data the field had. */
    private Optional<String> rename(int index, String name) {
        if (!Field.isName(name)) {
            return Optional.of(TypeEditor.NO_NAME);
        }
        if (!rows.get(index).field().name().equals(name)
                && read().stream().anyMatch(other -> other.field().name().equals(name))) {
            return Optional.of("Another field is named " + name);
        }
        rows.update(
                index,
                old -> new Formula(
                        new Field(name, old.field().type(), old.field().optional()), old.expression()));
        return Optional.empty();
    }

    /** The rows of "Read from" for a field and its members. */
    private List<Map<String, String>> titlesOf(int index) {
        if (hasFormulas() || !edited.card().values().isSet(FieldReading.SOURCES)) {
            return List.of();
        }
        List<String> paths = FieldRename.pathsIn(List.of(rows.get(index).field()));
        return titles().stream()
                .filter(row -> paths.contains(row.getOrDefault(FieldReading.FIELD.key(), "")))
                .toList();
    }

    private List<Map<String, String>> titles() {
        return ((Value.Rows) edited.value(FieldReading.SOURCES)).rows();
    }

    private Node titleNote(Form form, Map<String, String> title) {
        String name = FieldRename.nameIn(title.getOrDefault(FieldReading.FIELD.key(), ""));
        Runnable forget = () -> edited.set(
                FieldReading.SOURCES,
                new Value.Rows(
                        titles().stream().filter(other -> !other.equals(title)).toList()));
        return row(
                "cells",
                Nodes.growing(Nodes.paragraph(
                        name + " is read from " + title.getOrDefault(FieldReading.FROM.key(), ""), "help")),
                Action.iconButton("Read " + name + " by Its Own Name", "fth-rotate-ccw", forget));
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
        Value value = hasFormulas() ? new Value.Formulas(formulas) : new Value.Fields(new Schema(fields));
        Optional<FieldRename> rename = FieldRenames.in(property, edited.value(property), value);
        boolean isRename = rename.isPresent() && !unnamed.contains(rename.get().oldPath());
        Optional<String> obstacle = isRename
                ? FieldRenames.obstacle(edited.document().checkedNow(), edited.card(), property, value)
                : Optional.empty();
        Nodes.say(refusal, obstacle.orElse(""));
        if (obstacle.isPresent()) {
            return;
        }
        if (rename.isPresent()) {
            unnamed.remove(rename.get().oldPath());
            unnamed.addAll(unnamed.stream().map(rename.get()::inPath).toList());
        } else {
            Set<String> known = Set.copyOf(
                    FieldRename.pathsIn(read().stream().map(Formula::field).toList()));
            FieldRename.pathsIn(fields).stream()
                    .filter(path -> !known.contains(path))
                    .forEach(unnamed::add);
        }
        String id = edited.card().id();
        CheckedTopology before = edited.document().checkedNow();
        edited.document()
                .apply(isRename ? Edits.setProperty(id, property, value) : Edits.correctProperty(id, property, value));
        Nodes.say(
                effect,
                rename.filter(unused -> isRename)
                        .flatMap(made -> FieldRenames.effectOnSinks(
                                before, edited.document().checkedNow(), made))
                        .orElse(""));
    }
}
