package dev.isobar.app.design.inspector;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.explain;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.say;

import atlantafx.base.theme.Styles;
import dev.isobar.app.design.document.Document;
import dev.isobar.app.design.document.FilePaths;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.kit.dialog.FileChoosers;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.CodeOrigin;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.SchemaFile;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.edit.Edit;
import dev.isobar.model.edit.Edits;
import dev.isobar.workflows.build.Connections;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;

/** Edits a component's files, and proposes its fields from the file or service that it reads. */
final class FileEditor {
    private final EditedComponent edited;
    private final FileChoosers choosers;
    private final Connections connections;
    private final Background background;
    private final BooleanProperty idle = new SimpleBooleanProperty(true);
    private final Label failure = paragraph("", "fault");

    FileEditor(EditedComponent edited, FileChoosers choosers, Connections connections, Background background) {
        this.connections = connections;
        this.edited = edited;
        this.choosers = choosers;
        this.background = background;
        say(failure, "");
    }

    Node path(Form form, Property property) {
        Supplier<String> written = () -> ((Value.Text) edited.value(property)).text();
        TextEntry entry = form.text(property.label(), written, text -> {
            edited.set(property, new Value.Text(text));
            proposeIfThereAreNone();
        });
        Label resolved = label("", "help");
        resolved.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        explain(resolved, resolved::getText);
        form.onRefresh(() -> {
            String whole = edited.card().values().text(property);
            say(resolved, whole.equals(written.get()) ? "" : whole);
        });
        return column(
                "form-item", row("buttons", entry, new Action("Browse…", () -> browse(property)).button()), resolved);
    }

    Node proposeButton(Form form, Property fields) {
        Action propose =
                new Action(isConnector() ? "Propose from Service" : "Propose from File", () -> propose(fields, true));
        Node button = propose.when(idle).icon("fth-zap").button(Styles.SMALL);
        form.onRefresh(() -> Nodes.show(button, isConnector() || hasFileToProposeFrom()));
        return button;
    }

    Node proposalFailure() {
        return failure;
    }

    private void browse(Property property) {
        Document document = edited.document();
        Path project = document.bindings().project();
        Optional<Path> chosen = property.kind() == Property.Kind.INPUT_FILE
                ? choosers.open("Choose the File to Read", project)
                : choosers.save(
                        "Choose the File to Write",
                        project,
                        edited.card().files(property.kind()).values().stream()
                                .findFirst()
                                .map(Path::getFileName)
                                .map(Path::toString)
                                .orElse(edited.card().id()));
        chosen.ifPresent(file -> {
            document.apply(FilePaths.set(
                    edited.component(),
                    property,
                    document.file().isPresent() ? FilePaths.spell(file, project) : file.toString()));
            proposeIfThereAreNone();
        });
    }

    private boolean hasFileToProposeFrom() {
        return edited.card().type().recordFile(edited.card().values()).isPresent()
                || SchemaFile.of(edited.card().values()).isPresent();
    }

    private boolean isConnector() {
        // A library's connection can only be tested.
        return edited.card().type().service().isPresent()
                && edited.card().type().origin() != CodeOrigin.LIBRARY;
    }

    /** Only from a file: a service is contacted when the user asks. */
    private void proposeIfThereAreNone() {
        edited.card().type().properties().stream()
                .filter(property -> property.kind() == Property.Kind.FIELDS
                        && hasFileToProposeFrom()
                        && edited.value(property).isEmpty())
                .forEach(fields -> propose(fields, false));
    }

    /**
     * Unless {@code asked}, it keeps existing fields and shows no failure, since the checks already report a bad file.
     */
    private void propose(Property fields, boolean asked) {
        if (asked) {
            edited.document().commitTyping();
            idle.set(false);
        }
        CheckedTopology checked = edited.document().checkedNow();
        CheckedComponent source = edited.card();
        say(failure, "");
        background.run(
                () -> connections.propose(checked, source.id(), fields),
                changes -> {
                    idle.set(true);
                    boolean sameFile = edited.card()
                            .files(Property.Kind.INPUT_FILE)
                            .equals(source.files(Property.Kind.INPUT_FILE));
                    if (sameFile && (asked || edited.value(fields).isEmpty())) {
                        String id = edited.card().id();
                        changes.entrySet().stream()
                                .map(change -> Edits.correctProperty(id, change.getKey(), change.getValue()))
                                .reduce(Edit::then)
                                .ifPresent(all -> edited.document().apply(all.named("Propose Fields")));
                    }
                },
                reason -> {
                    idle.set(true);
                    say(failure, asked ? reason : "");
                });
    }
}
