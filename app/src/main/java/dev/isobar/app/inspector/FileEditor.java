package dev.isobar.app.inspector;

import static dev.isobar.app.look.Parts.column;
import static dev.isobar.app.look.Parts.explain;
import static dev.isobar.app.look.Parts.label;
import static dev.isobar.app.look.Parts.paragraph;
import static dev.isobar.app.look.Parts.row;
import static dev.isobar.app.look.Parts.say;

import atlantafx.base.theme.Styles;
import dev.isobar.app.action.Action;
import dev.isobar.app.background.Background;
import dev.isobar.app.dialog.FileChoosers;
import dev.isobar.app.document.Document;
import dev.isobar.app.document.FilePaths;
import dev.isobar.app.look.Parts;
import dev.isobar.compiler.verify.FieldProposal;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.Connector;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.workflows.Connections;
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
    private final Subject subject;
    private final FileChoosers choosers;
    private final Connections connections;
    private final Background background;
    private final BooleanProperty idle = new SimpleBooleanProperty(true);
    private final Label failure = paragraph("", "fault");

    FileEditor(Subject subject, FileChoosers choosers, Connections connections, Background background) {
        this.connections = connections;
        this.subject = subject;
        this.choosers = choosers;
        this.background = background;
        say(failure, "");
    }

    Node path(Form form, Property property) {
        Supplier<String> written = () -> ((Value.Text) subject.value(property)).text();
        TextEntry entry = form.text(property.label(), written, text -> {
            subject.set(property, new Value.Text(text));
            proposeIfThereAreNone();
        });
        Label resolved = label("", "help");
        resolved.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        explain(resolved, resolved::getText);
        form.onRefresh(() -> {
            String whole = subject.card().values().text(property);
            say(resolved, whole.equals(written.get()) ? "" : whole);
        });
        return column(
                "form-item", row("buttons", entry, new Action("Browse…", () -> browse(property)).button()), resolved);
    }

    Node proposeButton(Property fields) {
        Node button = new Action(
                        isConnector() ? "Propose from Service" : "Propose from File", () -> propose(fields, true))
                .when(idle)
                .icon("fth-zap")
                .button(Styles.SMALL);
        Parts.show(
                button,
                isConnector() || FieldProposal.isPossibleFor(subject.card().type()));
        return button;
    }

    Node proposalFailure() {
        return failure;
    }

    private void browse(Property property) {
        Document document = subject.document();
        Path project = document.bindings().project();
        Optional<Path> chosen = property.kind() == Property.Kind.INPUT_FILE
                ? choosers.open("Choose the File to Read", project)
                : choosers.save(
                        "Choose the File to Write",
                        project,
                        subject.card().files(property.kind()).values().stream()
                                .findFirst()
                                .map(Path::getFileName)
                                .map(Path::toString)
                                .orElse(subject.card().id()));
        chosen.ifPresent(file -> {
            document.apply(FilePaths.set(
                    subject.component(),
                    property,
                    document.file().isPresent() ? FilePaths.spell(file, project) : file.toString()));
            proposeIfThereAreNone();
        });
    }

    private boolean isConnector() {
        return subject.card().type() instanceof Connector;
    }

    /** Only from a file: a service is contacted when the user asks. */
    private void proposeIfThereAreNone() {
        subject.card().type().properties().stream()
                .filter(property -> property.kind() == Property.Kind.FIELDS
                        && FieldProposal.isPossibleFor(subject.card().type())
                        && !isConnector()
                        && subject.value(property).isEmpty())
                .forEach(fields -> propose(fields, false));
    }

    /** Unasked, it replaces nothing, and leaves a bad file to the problem that the checks show at its path. */
    private void propose(Property fields, boolean asked) {
        if (asked) {
            subject.document().commitTyping();
            idle.set(false);
        }
        CheckedTopology checked = subject.document().checked().getValue();
        CheckedComponent source = subject.card();
        say(failure, "");
        background.run(
                () -> connections.proposeFields(checked, source.id()),
                schema -> {
                    idle.set(true);
                    boolean sameFile = subject.card()
                            .files(Property.Kind.INPUT_FILE)
                            .equals(source.files(Property.Kind.INPUT_FILE));
                    if (sameFile && (asked || subject.value(fields).isEmpty())) {
                        subject.set(fields, new Value.Fields(schema));
                    }
                },
                reason -> {
                    idle.set(true);
                    say(failure, asked ? reason : "");
                });
    }
}
