package dev.isobar.app.design.inspector;

import dev.isobar.app.design.document.Document;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.kit.picker.Suggestions;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.event.ActionEvent;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/**
 * A text field whose text is applied on Enter, on losing the focus, and by {@link Document#commitTyping}. Esc reverts
 * it.
 */
final class TextEntry extends VBox {
    private final TextInputControl field;
    private final Label refusal = Nodes.paragraph("", "fault");
    private final TypedText typed;

    TextEntry(
            Document document,
            TextInputControl field,
            String name,
            Supplier<String> read,
            Function<String, Optional<String>> write) {
        this.field = field;
        typed = new TypedText(document, field, field.textProperty(), field::setText, read, write, this::refuse);
        getStyleClass().add("text-entry");
        getChildren().addAll(field, refusal);
        HBox.setHgrow(this, Priority.ALWAYS);
        refuse("");
        field.setAccessibleText(name);

        field.addEventHandler(ActionEvent.ACTION, event -> typed.commit());
        field.setOnKeyPressed(key -> {
            // In a text area Esc only leaves the field, since reverting could lose a lot of typing.
            if (key.getCode() == KeyCode.ESCAPE && typed.isUnapplied() && field instanceof TextField) {
                key.consume();
                typed.revert();
            }
        });
    }

    TextEntry code() {
        field.getStyleClass().add("code");
        return this;
    }

    TextEntry suggest(double width, Suggestions.Source source) {
        Suggestions.install(field, width, source);
        return this;
    }

    /** As if the user had typed it and pressed Enter. */
    void enter(String text) {
        field.setText(text);
        field.end();
        typed.commit();
    }

    TextEntry prompt(String text) {
        field.setPromptText(text);
        return this;
    }

    void refresh() {
        typed.refresh();
    }

    void refuse(String reason) {
        Nodes.say(refusal, reason);
        Nodes.state(field, "danger", !reason.isEmpty());
    }
}
