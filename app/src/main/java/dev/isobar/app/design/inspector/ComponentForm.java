package dev.isobar.app.design.inspector;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.explain;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.say;
import static dev.isobar.app.kit.control.Nodes.tile;

import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.compiler.config.StormConfig;
import dev.isobar.model.Component;
import dev.isobar.model.ParallelismField;
import dev.isobar.model.Place;
import dev.isobar.model.Settings;
import dev.isobar.model.declaration.Caveat;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.ConnectionType;
import dev.isobar.model.declaration.FoldTitles;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.edit.Edits;
import dev.isobar.workflows.build.Connections;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Separator;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.javafx.FontIcon;

/** A component's name, properties and parallelism. */
record ComponentForm(
        EditedComponent edited,
        FileEditor files,
        ClassForm classForm,
        Connections connections,
        Background background,
        Runnable editConnection) {
    private static final String INFERRED = "Follows its input, until you change it.";

    VBox build(Form form, Supplier<Optional<StormConfig>> stormConfig) {
        ComponentType type = edited.card().type();
        ComponentType.About about = type.about();
        VBox content = column(
                "form",
                Form.heading(tile(about.icon(), about.role()), about.name(), about.summary()),
                form.problems(place ->
                        place.equals(new Place.AtComponent(edited.card().id()))),
                form.part(
                        () -> edited.document().checkedNow().caveat(edited.card()),
                        (inner, caveat) -> caveat.map(ComponentForm::notice).orElseGet(VBox::new)),
                Form.item(
                        "Name",
                        form.checkedText("Name", () -> edited.card().id(), name -> edited.rename(name.strip()))));
        List<Node> items = content.getChildren();
        for (Property property : leading(type.properties())) {
            items.add(item(form, property));
            type.service()
                    .filter(service -> leading(service.connection()).stream()
                            .reduce((first, second) -> second)
                            .equals(Optional.of(property)))
                    .ifPresent(service ->
                            items.add(new ConnectionTester(edited, service, connections, background).build(form)));
        }

        items.add(parallelism(form));
        if (about.role() != ComponentType.Role.SOURCE) {
            items.add(Form.item("Input", form.schema(() -> edited.card().input())));
        }
        items.addAll(folds(form, type.properties()));
        ConfigForm config = new ConfigForm(
                edited.document(), stormConfig, () -> Optional.of(edited.card().id()));
        VBox cpu = config.item(form, Settings.CPU_PERCENT, "CPU (%)", "Of one core, for each executor.");
        VBox memory = config.item(form, Settings.HEAP_MEGABYTES, "Memory (MB)", "Of heap, for each executor.");
        Collections.addAll(
                items,
                form.fold("Resources and Storm config", List.of(Form.pair(cpu, memory), config.rest(form))),
                new Separator(),
                Form.help(about.help()));
        return content;
    }

    static List<Property> leading(List<Property> properties) {
        return properties.stream().filter(property -> property.fold().isEmpty()).toList();
    }

    /** A fold for each title that these properties have, in their order, and the one for the rest last. */
    List<Node> folds(Form form, List<Property> properties) {
        Map<String, List<Node>> byTitle = new LinkedHashMap<>();
        properties.stream()
                .filter(property -> !property.fold().isEmpty())
                .forEach(property -> byTitle.computeIfAbsent(property.fold(), title -> new ArrayList<>())
                        .add(item(form, property)));
        return byTitle.entrySet().stream()
                .sorted(Comparator.comparing(fold -> fold.getKey().equals(FoldTitles.MORE)))
                .map(fold -> form.fold(fold.getKey(), fold.getValue()))
                .toList();
    }

    private static Node notice(Caveat caveat) {
        Label title = paragraph(caveat.label(), "caption");
        title.setGraphic(new FontIcon("fth-shield-off"));
        return column("caveat-notice", title, Form.help(caveat.sentence()));
    }

    private Node parallelism(Form form) {
        TextEntry executors = count(form, "Executors", ParallelismField.EXECUTORS);
        TextEntry tasks = count(form, "Tasks", ParallelismField.TASKS);
        form.onRefresh(() -> tasks.prompt("auto (" + edited.card().tasks() + ")"));
        explain(executors, () -> "Threads that run this component.");
        explain(tasks, () -> "Instances that the executors share. A rebalance cannot go above this number.");
        return Form.pair(Form.item("Executors", executors), Form.item("Tasks", tasks));
    }

    private TextEntry count(Form form, String name, ParallelismField count) {
        Supplier<Component> written =
                () -> edited.document().topology().component(edited.card().id()).orElseGet(edited::component);
        return form.checkedText(name, () -> written.get().count(count), typed -> {
            String text = typed.strip();
            if (count.number(text).isEmpty()
                    && ParallelismField.parameterIn(text).isEmpty()
                    && !(text.isEmpty() && count == ParallelismField.TASKS)) {
                return Optional.of(String.format(Locale.ROOT, "Enter a whole number from 1 to %,d", count.max()));
            }
            edited.document().apply(Edits.setCount(edited.card().id(), count, text));
            return Optional.empty();
        });
    }

    Node item(Form form, Property property) {
        Node editor = editor(form, property);
        VBox item = property.kind() == Property.Kind.FLAG
                ? column("form-item", editor)
                : Form.item(property.label(), editor);
        if (edited.card().type().origin().isOwnCode()) {
            classForm.below(form, property).ifPresent(item.getChildren()::add);
        }
        if (edited.card().type().inferable().contains(property)) {
            Label note = paragraph("", "help", "inferred");
            form.onRefresh(() -> say(note, edited.card().inferred().containsKey(property) ? INFERRED : ""));
            item.getChildren().add(note);
        }
        boolean hasRows = Set.of(Property.Kind.FIELDS, Property.Kind.FORMULAS, Property.Kind.TABLE)
                .contains(property.kind());
        item.getChildren()
                .addAll(
                        form.problems(place -> place instanceof Place.AtProperty at
                                && place.equals(edited.card().at(property, at.row()))
                                && (!hasRows || edited.value(property).isEmpty())),
                        Form.help(property.help()));
        item.setId("property-" + property.key());
        // One with a problem stays in view, or else the user could not mend it.
        form.onRefresh(() -> Nodes.show(
                item,
                (property.kind() == Property.Kind.TABLE || !edited.card().comesFromConnection(property, 0))
                        && (edited.card().values().applies(property)
                                || edited.document().checkedNow().isFaulty(edited.card(), property))));
        return form.at(() -> edited.card().at(property), item);
    }

    private Node editor(Form form, Property property) {
        if (property.equals(ConnectionType.CHOICE)) {
            return new ConnectionChoice(
                            edited, edited.card().type().connectionType().orElseThrow(), editConnection)
                    .build(form);
        }
        return switch (property.kind()) {
            case INPUT_FILE, OUTPUT_FILE -> files.path(form, property);
            case INPUT_FIELDS ->
                form.fieldPicker(
                        () -> edited.card().input(),
                        () -> ((Value.Names) edited.value(property)).names(),
                        names -> edited.set(property, new Value.Names(names)));
            case FIELDS ->
                column(
                        "form-item",
                        new FieldRows(edited, property).build(form, files.proposeButton(form, property)),
                        files.proposalFailure());
            case FORMULAS -> new FieldRows(edited, property).build(form);
            case TABLE -> new TableRows(edited, property).build(form);
            default ->
                new TextEditor(
                                edited,
                                property,
                                () -> ((Value.Text) edited.value(property)).text(),
                                text -> edited.set(property, new Value.Text(text)))
                        .build(form);
        };
    }
}
