package dev.isobar.app.design.inspector;

import dev.isobar.app.design.document.Document;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;

/** Keeps the text of a field in step with the document. What is typed waits until it is committed. */
final class TypedText {
    private final Node field;
    private final ObservableValue<String> text;
    private final Consumer<String> show;
    private final Supplier<String> read;
    private final Function<String, Optional<String>> write;
    private final Consumer<String> refuse;

    /** The document's value when the field was last in step with it. */
    private String known = "";

    /** {@code write} returns why the text is refused, if it is, and {@code refuse} shows that. */
    TypedText(
            Document document,
            Node field,
            ObservableValue<String> text,
            Consumer<String> show,
            Supplier<String> read,
            Function<String, Optional<String>> write,
            Consumer<String> refuse) {
        this.field = field;
        this.text = text;
        this.show = show;
        this.read = read;
        this.write = write;
        this.refuse = refuse;
        text.subscribe((before, now) -> {
            if (isUnapplied()) {
                document.typing(this::commit);
            } else {
                refuse.accept("");
            }
        });
        field.focusedProperty().subscribe((before, focused) -> {
            if (!focused) {
                commit();
            }
        });
    }

    /** Whether the document does not have the text yet. */
    boolean isUnapplied() {
        return !text.getValue().equals(known);
    }

    void refresh() {
        if (!read.get().equals(known)) {
            revert();
        }
    }

    void commit() {
        String typed = text.getValue();
        if (typed.equals(known) || field.getScene() == null) {
            refuse.accept("");
            return;
        }
        String before = known;
        // Set first: the edit may take this field out of the form, and losing the focus must not apply it twice.
        known = typed;
        Optional<String> fault = write.apply(typed);
        known = fault.isPresent() ? before : known;
        refuse.accept(fault.orElse(""));
        refresh();
    }

    void revert() {
        known = read.get();
        show.accept(known);
        refuse.accept("");
    }
}
