package dev.isobar.app.design.own;

import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.design.code.CodePages;
import dev.isobar.app.design.designer.DrawingEditor;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.dialog.FormDialog;
import dev.isobar.compiler.skeleton.Skeleton;
import dev.isobar.model.Grouping;
import dev.isobar.model.Wire;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.ComponentType.Role;
import dev.isobar.model.declaration.EngineHost;
import dev.isobar.model.edit.Edits;
import dev.isobar.model.file.ProjectLayout;
import dev.isobar.model.own.ClassType;
import dev.isobar.model.own.JavaKeyedStepType;
import dev.isobar.model.own.JavaSinkType;
import dev.isobar.model.own.JavaType;
import dev.isobar.model.own.ScriptLanguage;
import dev.isobar.model.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;

/**
 * Asks what a new card or grouping is to be, puts it on the drawing, and writes its skeleton.
 *
 * @param written called once its files exist
 */
public record NewCodeDialog(DrawingEditor editor, CodePages codePages, Dialogs dialogs, Runnable written) {
    private static final String JAVA = "Java";

    /** A bolt goes after the selected card or into the selected wire, and starts by passing on what it gets. */
    public void component(ClassType kind) {
        boolean isSpout = kind.about().role() == Role.SOURCE;
        ComboBox<String> language = new ComboBox<>();
        language.getItems().add(JAVA);
        Stream.of(ScriptLanguage.values()).map(ScriptLanguage::label).forEach(language.getItems()::add);
        language.setValue(JAVA);

        TextField name = FormDialog.field("", exampleName(kind));
        TextField packageInput = packageField();
        packageInput.disableProperty().bind(language.valueProperty().isNotEqualTo(JAVA));
        TextField fields = FormDialog.field(
                isSpout ? "" : selectedFields().map(Schema::toString).orElse(""), "word: string, count: long");
        SkeletonOptions options = new SkeletonOptions(kind, selectedFields().orElse(Schema.EMPTY));

        List<Node> items = new ArrayList<>(
                List.of(FormDialog.item("Class name", name, "The card and the file are named after it.")));
        if (kind == JavaType.SPOUT || kind == JavaType.BOLT) {
            items.add(FormDialog.item("Language", language, "All but Java run as a process beside the worker."));
        }
        items.add(FormDialog.item(
                "Package", packageInput, kind.host() != EngineHost.NONE ? "The class is Java." : "For Java."));
        if (kind != JavaSinkType.TYPE) {
            items.add(FormDialog.item(
                    "Emits",
                    fields,
                    "Types: string, long, double, boolean, timestamp, object. They can be changed later."));
        }
        items.addAll(options.items());
        String headline = kind == JavaKeyedStepType.TYPE
                ? "New stateful bolt"
                : kind.about().name().replace("Java", "New");
        FormDialog dialog = dialogs.form(headline, "Create", items.toArray(Node[]::new));
        dialog.onConfirm(() -> {
            Optional<ScriptLanguage> script = Stream.of(ScriptLanguage.values())
                    .filter(one -> one.label().equals(language.getValue()))
                    .findFirst();
            NewCardRequest request = new NewCardRequest(
                    kind,
                    script,
                    packageInput.getText().strip(),
                    name.getText().strip(),
                    fields.getText(),
                    options.values());
            ProjectLayout project = project();
            dialog.work("Creating", () -> request.card(project), card -> {
                dialog.close();
                editor.designer().append(card, id -> {
                    CheckedTopology checked = editor.document().checkedNow();
                    write(() -> Skeleton.of(checked, checked.component(id).orElseThrow()));
                });
            });
        });
        dialog.show(name);
    }

    private static String exampleName(ClassType kind) {
        return switch (kind.about().role()) {
            case SOURCE -> "SensorReader";
            case STEP -> kind == JavaKeyedStepType.TYPE ? "Sessions" : "SplitWords";
            case SINK -> "TicketWriter";
        };
    }

    /** For the selected wire. */
    public void grouping() {
        Wire.Id wire = editor.document().selection().get().onlyWire().orElseThrow();
        TextField name = FormDialog.field("", "ByRegion");
        TextField packageInput = packageField();
        FormDialog dialog = dialogs.form(
                "New grouping",
                "Create",
                FormDialog.item(
                        "Class name",
                        name,
                        "It picks the tasks of " + wire.to() + " for each tuple of " + wire.from() + "."),
                FormDialog.item("Package", packageInput, "A grouping is always Java."));
        dialog.onConfirm(() -> {
            String packageName = packageInput.getText().strip();
            String simpleName = name.getText().strip();
            ProjectLayout project = project();
            dialog.work("Creating", () -> NewCardRequest.freeClass(project, packageName, simpleName), className -> {
                dialog.close();
                editor.document().apply(Edits.setGrouping(wire, Grouping.custom(className)));
                CheckedTopology checked = editor.document().checkedNow();
                checked.topology().wire(wire).ifPresent(grouped -> write(() -> Skeleton.of(checked, grouped)));
            });
        });
        dialog.show(name);
    }

    private void write(Supplier<Optional<Skeleton>> skeleton) {
        codePages.write(editor.asDrawing(), () -> skeleton.get().orElseThrow(), written);
    }

    private ProjectLayout project() {
        return new ProjectLayout(editor.document().bindings().project());
    }

    private static TextField packageField() {
        return FormDialog.field("topology", "com.example");
    }

    private Optional<Schema> selectedFields() {
        CheckedTopology checked = editor.document().checkedNow();
        Selection selection = editor.document().selection().get();
        return selection
                .onlyWire()
                .flatMap(checked.topology()::wire)
                .flatMap(checked::schema)
                .or(() -> selection
                        .onlyCard()
                        .flatMap(checked::component)
                        .flatMap(card ->
                                card.component().streams().stream().findFirst().flatMap(card::output)));
    }
}
