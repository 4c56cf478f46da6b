package dev.isobar.app.design.inspector;

import dev.isobar.app.design.document.Document;
import dev.isobar.app.design.document.FilePaths;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.dialog.FormDialog;
import dev.isobar.model.Component;
import dev.isobar.model.Position;
import dev.isobar.model.Topology;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.check.ConnectedCards;
import dev.isobar.model.connection.KnownConnections;
import dev.isobar.model.connection.NamedConnection;
import dev.isobar.model.connection.ProjectConnections;
import dev.isobar.model.declaration.ConnectionType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.edit.ConnectionEdits;
import dev.isobar.model.edit.Edit;
import dev.isobar.model.edit.Edits;
import dev.isobar.model.file.ConnectionsFile;
import dev.isobar.workflows.build.Connections;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/**
 * Edits the named connection of a card, or makes one from the card's own settings. Its editors are those of a card of the
 * same type, on a drawing that exists only for the dialog.
 */
final class ConnectionDialog {
    private static final int MOST_WITHOUT_FOLDS = 4;

    private final Document document;
    private final Component card;
    private final ConnectionType type;
    private final Optional<NamedConnection> original;
    private final Document scratch;
    private final TextField name;
    private final Label outcome = Nodes.paragraph("", "success");
    private final FormDialog dialog;

    ConnectionDialog(
            EditedComponent edited,
            Function<EditedComponent, ComponentForm> forms,
            Dialogs dialogs,
            Connections connections) {
        document = edited.document();
        card = edited.component();
        type = card.type().connectionType().orElseThrow();
        original = ConnectionEdits.chosenBy(card, document.topology())
                .filter(found -> found.type().equals(type.id()));
        NamedConnection start = original.orElseGet(() -> ConnectionEdits.from(card, ConnectedCards.choiceOf(card)));
        name = FormDialog.field(start.name(), "such as orders-" + type.id());
        scratch = Document.untitled("connection", document.bindings().project());
        scratch.apply(Edits.setParameters(document.topology().parameters())
                .then(Edits.add(cardShowing(start), new Position(0, 0))));

        Form form = new Form(scratch);
        ComponentForm editors = forms.apply(new EditedComponent(
                scratch,
                scratch.checkedNow().component(card.id()).orElseThrow(),
                (from, to) -> {},
                edited.expressions()));
        VBox settings = Nodes.column("form", FormDialog.item("Connection name", name, whereKept()));
        settings.getStyleClass().add("connection-settings");
        boolean isShort = type.properties().size() <= MOST_WITHOUT_FOLDS;
        (isShort ? type.properties() : ComponentForm.leading(type.properties()))
                .forEach(property -> settings.getChildren().add(editors.item(form, property)));
        settings.getChildren().addAll(editors.folds(form, isShort ? List.of() : type.properties()));
        form.refresh();
        ScrollPane scrolling = Nodes.scrolling(settings);
        scrolling.setPrefViewportHeight(isShort ? 360 : 420);
        Nodes.say(outcome, "");
        scratch.checked().subscribe(() -> {
            form.refresh();
            Nodes.say(outcome, "");
        });
        dialog = dialogs.form(
                original.map(found -> "Edit the connection " + found.name()).orElse("Save as a connection"),
                "Save",
                scrolling,
                outcome);
        dialog.onConfirm(this::save).offer("Test Connection", () -> test(connections));
    }

    void show() {
        dialog.show(name);
    }

    private String whereKept() {
        return document.file().isPresent()
                ? "Saved at once in " + ProjectConnections.FILE + ", for all of the project's topologies."
                : "Kept in this drawing, which has no project yet.";
    }

    /** Choices that are not the connection's, such as a format, are set so that all of its settings apply. */
    private Component cardShowing(NamedConnection connection) {
        Component shown = Component.of(card.id(), card.type());
        for (Property choice : card.type().properties()) {
            Optional<String> revealing = type.properties().stream()
                    .flatMap(setting -> choice.valuesRevealing(setting).stream())
                    .findFirst();
            if (revealing.isPresent() && !type.properties().contains(choice)) {
                shown = shown.with(choice, new Value.Text(revealing.get()));
            }
        }
        return ConnectedCards.withSettings(shown, connection, misfit -> {});
    }

    private NamedConnection read(String newName) {
        scratch.commitTyping();
        Component typed = scratch.topology().component(card.id()).orElseThrow();
        Path project = document.bindings().project();
        for (Property property : type.properties()) {
            String text = typed.value(property) instanceof Value.Text written ? written.text() : "";
            if (property.kind() == Kind.SECRET
                    && !text.isBlank()
                    && !text.strip().matches("\\$\\{[^}]+}")) {
                throw new IllegalArgumentException(
                        property.label() + ": write ${secret:name}, so that its value stays out of the project.");
            }
            if (property.kind() == Kind.INPUT_FILE
                    && document.file().isPresent()
                    && text.startsWith(project + File.separator)) {
                typed = typed.with(property, new Value.Text(FilePaths.spell(Path.of(text), project)));
            }
        }
        NamedConnection fresh = ConnectionEdits.from(typed, newName);
        return original.map(found -> found.renamed(newName).withSettings(fresh.settings()))
                .orElse(fresh);
    }

    /** Tests the card with these settings. One that has no table or topic yet gets a stand-in, on which nothing is reported. */
    private void test(Connections connections) {
        NamedConnection draft = read("draft");
        Topology tried = ConnectionEdits.choose(card.id(), draft.name())
                .apply(document.topology().withConnections(KnownConnections.NONE.withOwn(List.of(draft))));
        Optional<Property> unset = card.type()
                .subject()
                .filter(subject -> card.value(subject) instanceof Value.Text text && text.isEmpty());
        CheckedTopology checked = Checker.check(
                unset.map(subject -> Edits.setProperty(card.id(), subject, new Value.Text("isobar"))
                                .apply(tried))
                        .orElse(tried),
                document.bindings());
        Nodes.say(outcome, "");
        dialog.work("Testing", () -> connections.test(checked, card.id()), found -> {
            Nodes.say(outcome, unset.isPresent() ? found.replaceFirst("(?s)(?<=\\.) .*", "") : found);
            dialog.fit();
        });
    }

    private void save() {
        NamedConnection connection = read(name.getText().strip());
        KnownConnections known = document.topology().connections();
        boolean inProject = document.file().isPresent();
        Optional<String> fault = connection.faultAmong(known.all()
                .filter(other -> !original.equals(Optional.of(other)))
                .toList());
        if (fault.isPresent()) {
            throw new IllegalArgumentException(fault.get() + ".");
        }
        String oldName = original.map(NamedConnection::name).orElse(connection.name());
        Edit edit = original.isPresent()
                ? ConnectionEdits.followRename(oldName, connection.name())
                : ConnectionEdits.choose(card.id(), connection.name());
        Edit both = ConnectionEdits.replaceOwn(oldName, Optional.of(connection).filter(unused -> !inProject))
                .then(edit);
        if (!inProject) {
            document.apply(both);
            dialog.close();
            return;
        }
        Path project = document.bindings().project();
        Optional<String> replaced =
                original.filter(known.project().all()::contains).map(NamedConnection::name);
        dialog.work("Saving", () -> ConnectionsFile.save(project, replaced, connection), saved -> {
            document.setConnections(saved);
            document.apply(both);
            dialog.close();
        });
    }
}
