package dev.isobar.app.design.inspector;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.styled;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.app.kit.action.Action;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;

/**
 * Edits the type of a field, a member or a list's item. A list's item and a record's members get rows of their own below it.
 *
 * @param role what the controls are named after: Field, Member or Item
 * @param update applies a change to the field as it is then, which may differ from what {@code read} gave before
 * @param depth how many lists and records are around it
 */
record TypeEditor(String role, Supplier<Field> read, Consumer<UnaryOperator<Field>> update, int depth) {
    static final String NO_NAME = "Use letters, digits and _, with no digit first, and no Java keyword";

    /** Deeper rows are not indented further, so that their names keep some room. */
    private static final int INDENTED_LEVELS = 3;

    /** A string field whose name none of these has. */
    static Field newField(List<Field> others) {
        List<String> taken = others.stream().map(Field::name).toList();
        return IntStream.iterate(1, n -> n + 1)
                .mapToObj(n -> Field.of("field" + n, Type.STRING))
                .filter(field -> !taken.contains(field.name()))
                .findFirst()
                .orElseThrow();
    }

    Node kindChoice(Form form) {
        List<String> kinds = Stream.of(Type.Kind.values())
                .filter(kind -> depth < Type.MAX_DEPTH || (kind != Type.Kind.LIST && kind != Type.Kind.RECORD))
                .map(TypeEditor::word)
                .toList();
        return form.choice(
                role + " type", kinds, () -> word(type().kind()), word -> changeType(old -> ofKind(word, old)));
    }

    private static String word(Type.Kind kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }

    /** A type becomes the item of a new list and comes back out of it, so that a record's members are not lost. */
    private Type ofKind(String word, Type old) {
        if (old instanceof Type.ListOf list && word(list.item().kind()).equals(word)) {
            return list.item();
        }
        return switch (word) {
            case "list" -> new Type.ListOf(depth + depthOf(old) < Type.MAX_DEPTH ? old : Type.STRING, false);
            case "record" -> new Type.RecordOf(List.of(newField(List.of())));
            default -> Type.of(word);
        };
    }

    private static int depthOf(Type type) {
        if (type instanceof Type.RecordOf record) {
            return 1
                    + record.fields().stream()
                            .mapToInt(member -> depthOf(member.type()))
                            .max()
                            .orElse(0);
        }
        return type instanceof Type.ListOf list ? 1 + depthOf(list.item()) : 0;
    }

    Node optionalToggle(Form form) {
        ToggleButton optional = styled(new ToggleButton("?"), "optional");
        optional.setAccessibleText("Optional");
        optional.setTooltip(new Tooltip("Optional: the value may be missing"));
        optional.setOnAction(event -> {
            boolean selected = optional.isSelected();
            update.accept(old -> new Field(old.name(), old.type(), selected));
        });
        form.onRefresh(() -> optional.setSelected(read.get().optional()));
        return optional;
    }

    /** The rows of the item or the members. For any other type it takes no room. */
    Node parts(Form form) {
        return form.part(() -> type().kind(), (inner, kind) -> switch (kind) {
            case LIST -> nested(item(inner));
            case RECORD -> nested(members(inner));
            default -> new Pane();
        });
    }

    private VBox nested(Node rows) {
        return styled(column("type-parts", rows), depth < INDENTED_LEVELS ? "indented" : "flush");
    }

    private Node item(Form form) {
        TypeEditor item = new TypeEditor(
                "Item",
                () -> itemOf(type()),
                change -> changeType(old -> {
                    Field changed = change.apply(itemOf(old));
                    return new Type.ListOf(changed.type(), changed.optional());
                }),
                depth + 1);
        return column(
                "list-row",
                row(
                        "cells",
                        growing(label("each item", "help")),
                        item.kindChoice(form),
                        item.optionalToggle(form),
                        styled(new Pane(), "no-button")),
                item.parts(form));
    }

    private static Field itemOf(Type type) {
        Type.ListOf list = (Type.ListOf) type;
        return new Field("", list.item(), list.optional());
    }

    private Node members(Form form) {
        Node rows = form.list(
                "rows", () -> IntStream.range(0, members().size()).boxed().toList(), this::member);
        Node add = Action.smallButton("Add Member", "fth-plus", () -> changeMembers(all -> all.add(newField(all))));
        return column("rows", rows, add);
    }

    private Node member(Form form, int index) {
        TypeEditor member = new TypeEditor(
                "Member",
                () -> members().get(index),
                change -> changeMembers(all -> all.set(index, change.apply(all.get(index)))),
                depth + 1);
        TextEntry name = form.checkedText(
                "Member name", () -> members().get(index).name(), typed -> rename(index, typed.strip()));
        Node remove = Action.iconButton("Remove Member", "fth-x", () -> changeMembers(all -> all.remove(index)));
        // A record needs a member.
        remove.setVisible(members().size() > 1);
        return column(
                "list-row",
                row("cells", name.code(), member.kindChoice(form), member.optionalToggle(form), remove),
                member.parts(form));
    }

    /** A name that the type's spelling cannot hold is refused, since the file could not be read back. */
    private Optional<String> rename(int index, String name) {
        if (!Field.isName(name)) {
            return Optional.of(NO_NAME);
        }
        if (!members().get(index).name().equals(name)
                && members().stream().anyMatch(other -> other.name().equals(name))) {
            return Optional.of("Another member is named " + name);
        }
        changeMembers(all -> all.set(
                index, new Field(name, all.get(index).type(), all.get(index).optional())));
        return Optional.empty();
    }

    private Type type() {
        return read.get().type();
    }

    private List<Field> members() {
        return ((Type.RecordOf) type()).fields();
    }

    private void changeType(UnaryOperator<Type> change) {
        update.accept(old -> new Field(old.name(), change.apply(old.type()), old.optional()));
    }

    private void changeMembers(Consumer<List<Field>> change) {
        changeType(old -> {
            List<Field> all = new ArrayList<>(((Type.RecordOf) old).fields());
            change.accept(all);
            return new Type.RecordOf(all);
        });
    }
}
