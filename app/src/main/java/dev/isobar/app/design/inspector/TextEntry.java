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
    private final Supplier<String> read;
    private final Function<String, Optional<String>> write;
    /** The document's value when the field was last in step with it. */
    private String known = "";

    TextEntry(
            Document document,
            TextInputControl field,
            String name,
            Supplier<String> read,
            Function<String, Optional<String>> write) {
        this.field = field;
        this.read = read;
        this.write = write;
        getStyleClass().add("text-entry");
        getChildren().addAll(field, refusal);
        HBox.setHgrow(this, Priority.ALWAYS);
        refuse("");
        field.setAccessibleText(name);

        field.textProperty().subscribe(() -> {
            if (!field.getText().equals(known)) {
                document.typing(this::commit);
            } else {
                refuse("");
            }
        });
        field.addEventHandler(ActionEvent.ACTION, event -> commit());
        field.focusedProperty().subscribe((before, focused) -> {
            if (!focused) {
                commit();
            }
        });
        field.setOnKeyPressed(key -> {
            // In a text area Esc only leaves the field, since reverting could lose a lot of typing.
            if (key.getCode() == KeyCode.ESCAPE && unapplied().isPresent() && field instanceof TextField) {
                key.consume();
                showDocument();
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

    void onTyping(Runnable listener) {
        field.textProperty().subscribe(listener);
    }

    /** The text, while the document does not have it yet. */
    Optional<String> unapplied() {
        return Optional.of(field.getText()).filter(text -> !text.equals(known));
    }

    /** As if the user had typed it and pressed Enter. */
    void enter(String text) {
        field.setText(text);
        field.end();
        commit();
    }

    TextEntry prompt(String text) {
        field.setPromptText(text);
        return this;
    }

    void refresh() {
        if (!read.get().equals(known)) {
            showDocument();
        }
    }

    private void commit() {
        String typed = field.getText();
        if (typed.equals(known) || getScene() == null) {
            refuse("");
            return;
        }
        String before = known;
        // Set first: the edit may take this field out of the form, and losing the focus must not apply it twice.
        known = typed;
        Optional<String> fault = write.apply(typed);
        known = fault.isPresent() ? before : known;
        refuse(fault.orElse(""));
        refresh();
    }

    private void showDocument() {
        known = read.get();
        field.setText(known);
        refuse("");
    }

    void refuse(String reason) {
        Nodes.say(refusal, reason);
        Nodes.state(field, "danger", !reason.isEmpty());
    }
}
