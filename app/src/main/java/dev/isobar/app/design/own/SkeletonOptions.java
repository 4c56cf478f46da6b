package dev.isobar.app.design.own;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.app.kit.control.Choices;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.kit.dialog.FormDialog;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.own.ClassType;
import dev.isobar.model.own.JavaKeyedStepType;
import dev.isobar.model.own.JavaSinkType;
import dev.isobar.model.own.JavaSourceType;
import dev.isobar.model.own.JavaType;
import dev.isobar.model.own.WindowSpan;
import dev.isobar.model.schema.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;

/** The form items that are specific to one kind of new card. Their values shape its skeleton. */
final class SkeletonOptions {
    private final List<Node> items = new ArrayList<>();
    private final Map<Property, Supplier<Value>> readers = new HashMap<>();

    /** {@code input} has the fields that will reach the card, where they are known. */
    SkeletonOptions(ClassType kind, Schema input) {
        if (kind == JavaType.WINDOWED_BOLT) {
            text(WindowSpan.LENGTH, "Window", FormDialog.field("10s", "10s"), "A time, or a number of tuples.");
        } else if (kind == JavaSourceType.TYPE) {
            choice(JavaSourceType.POSITIONS);
            flag(JavaSourceType.FINITE);
        } else if (kind == JavaKeyedStepType.TYPE) {
            names(JavaKeyedStepType.KEY, input);
            String time = input.fields().stream()
                    .filter(field -> field.type() == Type.TIMESTAMP)
                    .map(Field::name)
                    .findFirst()
                    .orElse("");
            Property property = JavaKeyedStepType.TIME;
            text(property, property.label(), FormDialog.field(time, "None"), property.help());
        } else if (kind == JavaSinkType.TYPE) {
            names(JavaSinkType.KEY, input);
            flag(JavaSinkType.TRANSACTIONAL);
        }
    }

    List<Node> items() {
        return items;
    }

    Map<Property, Value> values() {
        return readers.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, reader -> reader.getValue().get()));
    }

    private void text(Property property, String caption, TextField field, String help) {
        items.add(FormDialog.item(caption, field, help));
        readers.put(property, () -> new Value.Text(field.getText().strip()));
    }

    private void names(Property property, Schema input) {
        TextField field =
                FormDialog.field("", input.fields().isEmpty() ? "None" : "Any of " + String.join(", ", input.names()));
        items.add(FormDialog.item(property.label(), field, property.help()));
        readers.put(
                property,
                () -> new Value.Names(Stream.of(field.getText().split(",", -1))
                        .map(String::strip)
                        .filter(name -> !name.isEmpty())
                        .distinct()
                        .toList()));
    }

    private void choice(Property property) {
        ComboBox<String> box = Choices.list(property.choices(), choice -> choice);

        items.add(FormDialog.item(property.label(), box, property.help()));
        readers.put(property, () -> new Value.Text(box.getValue()));
    }

    private void flag(Property property) {
        CheckBox box = new CheckBox(property.label());
        items.add(Nodes.column("form-item", box, Nodes.paragraph(property.help(), "help")));
        readers.put(property, () -> new Value.Text(String.valueOf(box.isSelected())));
    }
}
