package dev.isobar.app.inspector;

import dev.isobar.app.background.Background;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.dialog.FileChoosers;
import dev.isobar.app.document.Document;
import dev.isobar.app.look.Parts;
import dev.isobar.model.edit.Edits;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** Shows the form of a document's selection. */
public final class Inspector extends StackPane {
    private final Document document;
    private final FileChoosers choosers;
    private final Background background;
    private Form form;
    private Selection shown = Selection.NONE;
    private boolean renaming;

    public Inspector(Document document, FileChoosers choosers, Background background) {
        this.document = document;
        this.choosers = choosers;
        this.background = background;
        this.form = new Form(document);
        getStyleClass().add("inspector");
        build();
        document.selection().subscribe(this::followSelection);
        document.checked().subscribe(() -> {
            if (!renaming) {
                form.refresh();
            }
        });
    }

    /** Puts the cursor into the editor of a property, or else into the form's first. */
    public void focus(Optional<String> propertyKey) {
        applyCss();
        layout();
        Node within =
                propertyKey.map(key -> lookup("#" + ComponentForm.idOf(key))).orElse(this);
        Stream.of(".text-field", ".check-box", ".combo-box", ".radio-button:selected", ".button")
                .map(within::lookup)
                .filter(Objects::nonNull)
                .findFirst()
                .ifPresent(Node::requestFocus);
    }

    private void followSelection() {
        Selection now = document.selection().get();
        if (!renaming && !shown.equals(now)) {
            document.commitTyping();
            build();
        }
    }

    private void build() {
        shown = document.selection().get();
        form = new Form(document);
        VBox content = shown.onlyCard()
                .flatMap(document.checked().getValue()::component)
                .map(card ->
                        new ComponentForm(new Subject(document, card, this::rename), choosers, background).build(form))
                .or(() -> shown.onlyWire()
                        .flatMap(document.topology()::wire)
                        .map(wire -> new WireForm(document, wire).build(form)))
                .orElseGet(() -> shown.size() > 1
                        ? Parts.placeholder(
                                "fth-layers",
                                shown.size() + " selected",
                                "Drag them to move them together, or press Delete. Select one to edit it.")
                        : new TopologyForm(document).build(form));
        getChildren().setAll(Parts.scrolling(content));
        form.refresh();
    }

    /** Keeps the form, and with it the cursor, although the selected id changes. */
    private void rename(String id, String newId) {
        boolean selected = document.selection().get().equals(Selection.of(id));
        renaming = true;
        document.apply(Edits.rename(id, newId));
        if (selected) {
            shown = Selection.of(newId);
            document.selection().set(shown);
        }
        renaming = false;
        form.refresh();
    }
}
