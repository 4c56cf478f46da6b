package dev.isobar.app.inspector;

import static dev.isobar.app.look.Parts.column;
import static dev.isobar.app.look.Parts.explain;
import static dev.isobar.app.look.Parts.paragraph;
import static dev.isobar.app.look.Parts.say;
import static dev.isobar.app.look.Parts.tile;

import dev.isobar.app.background.Background;
import dev.isobar.app.dialog.FileChoosers;
import dev.isobar.compiler.config.StormConfig;
import dev.isobar.model.Component;
import dev.isobar.model.Count;
import dev.isobar.model.Place;
import dev.isobar.model.Settings;
import dev.isobar.model.declaration.Caveat;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.Connector;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.edit.Edits;
import dev.isobar.model.own.CodeType;
import dev.isobar.workflows.Connections;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Separator;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.javafx.FontIcon;

/** A component's name, properties and parallelism. */
final class ComponentForm {
    private static final String INFERRED = "Follows its input, until you change it.";

    private final Subject subject;
    private final FileEditor files;
    private final ClassForm ownCode;
    private final Connections connections;
    private final Background background;

    ComponentForm(
            Subject subject, FileChoosers choosers, Connections connections, Background background, ClassForm ownCode) {
        this.ownCode = ownCode;
        this.connections = connections;
        this.background = background;
        this.subject = subject;
        this.files = new FileEditor(subject, choosers, connections, background);
    }

    VBox build(Form form, Supplier<Optional<StormConfig>> storm) {
        ComponentType type = subject.card().type();
        ComponentType.About about = type.about();
        VBox content = column(
                "form",
                Form.heading(tile(about.icon(), about.role()), about.name(), about.summary()),
                form.problems(place ->
                        place.equals(new Place.AtComponent(subject.card().id()))),
                form.part(
                        () -> subject.document().checked().getValue().caveat(subject.card()),
                        (inner, caveat) -> caveat.map(ComponentForm::notice).orElseGet(VBox::new)),
                Form.item(
                        "Name",
                        form.checkedText("Name", () -> subject.card().id(), name -> subject.rename(name.strip()))),
                parallelism(form));
        for (Property property : type.properties()) {
            content.getChildren().add(item(form, property));
            if (type instanceof Connector connector
                    && connector.connection().indexOf(property)
                            == connector.connection().size() - 1) {
                content.getChildren()
                        .add(new ConnectionTester(subject, connector, connections, background).build(form));
            }
        }
        if (about.role() != ComponentType.Role.SOURCE) {
            content.getChildren()
                    .add(Form.item("Input", form.schema(() -> subject.card().input())));
        }
        ConfigForm config = new ConfigForm(
                subject.document(), storm, () -> Optional.of(subject.card().id()));
        content.getChildren()
                .addAll(
                        new Separator(),
                        Form.help(about.help()),
                        new Separator(),
                        Form.pair(
                                config.item(form, Settings.CPU_PERCENT, "CPU (%)", "Of one core, for each executor."),
                                config.item(
                                        form, Settings.HEAP_MEGABYTES, "Memory (MB)", "Of heap, for each executor.")),
                        config.rest(form));
        return content;
    }

    private static Node notice(Caveat caveat) {
        Label title = paragraph(caveat.label(), "caption");
        title.setGraphic(new FontIcon("fth-shield-off"));
        return column("caveat-notice", title, Form.help(caveat.sentence()));
    }

    private Node parallelism(Form form) {
        TextEntry executors = count(form, "Executors", Count.EXECUTORS);
        TextEntry tasks = count(form, "Tasks", Count.TASKS);
        form.onRefresh(() -> tasks.prompt("auto (" + subject.card().tasks() + ")"));
        explain(executors, () -> "Threads that run this component.");
        explain(tasks, () -> "Instances that the executors share. A rebalance cannot go above this number.");
        return Form.pair(Form.item("Executors", executors), Form.item("Tasks", tasks));
    }

    private TextEntry count(Form form, String name, Count count) {
        Supplier<Component> written = () ->
                subject.document().topology().component(subject.card().id()).orElseGet(subject::component);
        return form.checkedText(name, () -> written.get().count(count), typed -> {
            String text = typed.strip();
            if (count.number(text).isEmpty()
                    && Count.parameterIn(text).isEmpty()
                    && !(text.isEmpty() && count == Count.TASKS)) {
                return Optional.of(String.format(Locale.ROOT, "Enter a whole number from 1 to %,d", count.max()));
            }
            subject.document().apply(Edits.setCount(subject.card().id(), count, text));
            return Optional.empty();
        });
    }

    private Node item(Form form, Property property) {
        Node editor = editor(form, property);
        VBox item = property.kind() == Property.Kind.FLAG
                ? column("form-item", editor)
                : Form.item(property.label(), editor);
        if (subject.card().type() instanceof CodeType) {
            ownCode.below(form, property).ifPresent(item.getChildren()::add);
        }
        if (subject.card().type().inferable().contains(property)) {
            Label note = paragraph("", "help", "inferred");
            form.onRefresh(() -> say(note, subject.card().inferred().containsKey(property) ? INFERRED : ""));
            item.getChildren().add(note);
        }
        boolean hasRows = Set.of(Property.Kind.FIELDS, Property.Kind.FORMULAS, Property.Kind.TABLE)
                .contains(property.kind());
        item.getChildren()
                .addAll(
                        form.problems(place -> place instanceof Place.AtProperty at
                                && place.equals(subject.card().at(property, at.row()))
                                && (!hasRows || subject.value(property).isEmpty())),
                        Form.help(property.help()));
        item.setId("property-" + property.key());
        return form.at(() -> subject.card().at(property), item);
    }

    private Node editor(Form form, Property property) {
        return switch (property.kind()) {
            case INPUT_FILE, OUTPUT_FILE -> files.path(form, property);
            case INPUT_FIELDS ->
                form.fieldPicker(
                        () -> subject.card().input(),
                        () -> ((Value.Names) subject.value(property)).names(),
                        names -> subject.set(property, new Value.Names(names)));
            case FIELDS ->
                column(
                        "form-item",
                        new FieldRows(subject, property).build(form, files.proposeButton(property)),
                        files.proposalFailure());
            case FORMULAS -> new FieldRows(subject, property).build(form);
            case TABLE -> new TableRows(subject, property).build(form);
            default ->
                new TextEditor(
                                subject,
                                property,
                                () -> ((Value.Text) subject.value(property)).text(),
                                text -> subject.set(property, new Value.Text(text)))
                        .build(form);
        };
    }
}
