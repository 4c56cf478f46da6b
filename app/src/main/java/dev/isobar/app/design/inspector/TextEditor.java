package dev.isobar.app.design.inspector;

import dev.isobar.api.Type;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.model.declaration.Expression;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.Region;

/** Edits a property, or a cell of a table, whose value is one piece of text. */
record TextEditor(EditedComponent edited, Property property, Supplier<String> read, Consumer<String> write) {
    Region build(Form form) {
        String name = property.label();
        return switch (property.kind()) {
            case CONDITION ->
                new ExpressionEntry(
                        form,
                        edited,
                        name,
                        read,
                        write,
                        () -> edited.card().input().map(input -> new Expression("", input, Type.BOOLEAN)),
                        0);
            case INPUT_FIELD, INPUT_PATH ->
                form.part(this::inputFields, (inner, names) -> {
                    ComboBox<String> choice = inner.choice(name, names, read, write);
                    if (names.isEmpty()) {
                        choice.setPlaceholder(Nodes.label("No field of the input fits"));
                    }
                    return Nodes.growing(choice);
                });
            default -> withoutInput(form, property, read, write);
        };
    }

    /** For the kinds that need not know a card's input. */
    static Region withoutInput(Form form, Property property, Supplier<String> read, Consumer<String> write) {
        String name = property.label();
        return switch (property.kind()) {
            case FIELD_NAME, ARGUMENT -> form.text(name, read, write).code();
            case SECRET -> form.text(name, read, write).prompt("${secret:name}");
            case WHOLE_NUMBER, POSITIVE_NUMBER ->
                form.text(name, read, write).prompt(property.required() ? "" : "not set");
            case DURATION -> form.text(name, read, write).prompt("such as 10s or 5m");
            case FLAG -> form.flag(name, () -> Boolean.parseBoolean(read.get()), on -> write.accept(on.toString()));
            case CHOICE -> Nodes.growing(form.choice(name, property.choices(), read, write));

            default -> form.text(name, read, write);
        };
    }

    /** With an empty choice first where the field can be left out. */
    private List<String> inputFields() {
        Schema input = edited.card().input().orElse(Schema.EMPTY);
        return Stream.concat(property.required() ? Stream.empty() : Stream.of(""), property.offered(input).stream())
                .toList();
    }
}
