package dev.isobar.app.design.inspector;

import dev.isobar.app.design.document.Document;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.dialog.FormDialog;
import dev.isobar.model.Topology;
import dev.isobar.model.connection.KnownConnections;
import dev.isobar.model.connection.ProjectConnections;
import dev.isobar.model.edit.ConnectionEdits;
import dev.isobar.workflows.build.Connections;
import java.nio.file.Path;
import java.util.Optional;
import javafx.scene.control.ComboBox;

/** Asks which named connection to remove, from the project's file or from the drawing's own text. */
record ConnectionRemoval(Document document, Dialogs dialogs, Connections connections) {
    private record Choice(String name, boolean isOwn) {
        @Override
        public String toString() {
            return isOwn ? name + " (this drawing's own)" : name;
        }
    }

    void show() {
        KnownConnections known = document.topology().connections();
        ComboBox<Choice> choices = new ComboBox<>();
        known.own().forEach(own -> choices.getItems().add(new Choice(own.name(), true)));
        known.project().all().forEach(shared -> choices.getItems().add(new Choice(shared.name(), false)));
        choices.getSelectionModel().selectFirst();
        FormDialog dialog = dialogs.form(
                "Remove a connection",
                "Remove",
                FormDialog.item(
                        "Connection to remove",
                        choices,
                        "One of the project's is deleted from " + ProjectConnections.FILE
                                + " at once, unless it is in use. Undo does not bring it back."));
        dialog.dangerous().onConfirm(() -> remove(choices.getValue(), dialog)).show(choices);
    }

    private void remove(Choice choice, FormDialog dialog) {
        if (choice.isOwn()) {
            document.apply(ConnectionEdits.replaceOwn(choice.name(), Optional.empty()));
            dialog.close();
            return;
        }
        Path project = document.bindings().project();
        Topology open = document.topology();
        dialog.work("Removing", () -> connections.remove(project, choice.name(), open), left -> {
            document.setConnections(left);
            dialog.close();
        });
    }
}
