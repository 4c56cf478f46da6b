package dev.isobar.app.design.inspector;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.tile;

import atlantafx.base.theme.Styles;
import dev.isobar.app.canvas.diagram.Captions;
import dev.isobar.app.canvas.diagram.Folding;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.design.document.Document;
import dev.isobar.app.kit.action.Action;
import dev.isobar.model.Component;
import dev.isobar.model.Group;
import dev.isobar.model.ParallelismField;
import dev.isobar.model.Place;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.Problem;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.edit.Edits;
import dev.isobar.model.edit.GroupEdits;
import dev.isobar.model.edit.QuickFixes;
import dev.isobar.model.group.GroupOutline;
import dev.isobar.model.group.Use;
import dev.isobar.model.group.Uses;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** The forms of a group, of a use of a saved group, and of the cards and wires that a saved group decides. */
final class GroupForms {
    private final Document document;
    private final BiConsumer<String, String> renamer;
    private final Function<String, List<Action>> actions;
    /** The group or use that the form is about, followed through a change of its name. */
    private String id = "";

    GroupForms(Document document, BiConsumer<String, String> renamer, Function<String, List<Action>> actions) {
        this.document = document;
        this.renamer = renamer;
        this.actions = actions;
    }

    /** Empty for a selection that has nothing to do with groups. */
    Optional<VBox> build(Form form, Selection selection) {
        Topology topology = document.topology();
        Optional<String> subject = selection
                .onlyCard()
                .filter(card -> Uses.named(topology, card).isPresent()
                        || GroupOutline.named(topology, card).isPresent())
                .or(() -> framed(selection));
        if (subject.isPresent()) {
            id = subject.get();
            return Optional.of(column("group-form", form.part(this::kind, this::groupForm)));
        }
        return selection
                .onlyCard()
                .filter(card -> topology.uses().around(card).isPresent())
                .flatMap(document.checkedNow()::component)
                .map(card -> innerCard(form, card))
                .or(() -> selection
                        .onlyWire()
                        .flatMap(topology::wire)
                        .filter(wire -> topology.uses().around(wire.to()).isPresent())
                        .map(wire -> innerWire(form, wire)));
    }

    private Optional<String> framed(Selection selection) {
        return document.topology().groups().stream()
                .filter(group -> selection.size() > 1 && selection.cards().equals(Set.copyOf(group.cards())))
                .map(Group::id)
                .findFirst();
    }

    private String id() {
        // An undo can rename an unfolded group and leave its cards selected.
        id = document.topology().hasId(id)
                ? id
                : framed(document.selection().get()).orElse(id);
        return id;
    }

    private Optional<Use> use() {
        return Uses.named(document.topology(), id()).flatMap(Use::in);
    }

    /** What the form is built anew for. */
    private record Kind(Optional<String> savedGroup, List<String> parameters, boolean folded, boolean isDrawnHere) {}

    private Kind kind() {
        Optional<GroupOutline> outline = GroupOutline.named(document.topology(), id());
        return new Kind(
                use().map(Use::group).or(() -> outline.flatMap(GroupOutline::savedGroup)),
                use().map(use -> List.copyOf(use.parameters().keySet())).orElse(List.of()),
                outline.filter(GroupOutline::folded).isPresent(),
                document.topology().hasId(id()));
    }

    private Node groupForm(Form form, Kind kind) {
        VBox content = column(
                "form",
                kind.savedGroup()
                        .map(name -> Form.heading(
                                Form.icon(Use.ICON), name, "A use of this saved group, with its own state."))
                        .orElseGet(() -> Form.heading(
                                Form.icon(Folding.GROUP_ICON), "Group", "Grouping changes nothing that runs.")),
                form.list(
                        "faults",
                        this::problems,
                        (inner, problem) -> paragraph(
                                problem.place().owner().equals(Optional.of(id()))
                                        ? problem.message()
                                        : problem.sentence(),
                                problem.isError() ? "fault" : "caution")));
        if (kind.isDrawnHere()) {
            content.getChildren()
                    .add(Form.item("Name", form.checkedText("Name", this::id, name -> rename(name.strip()))));
        }
        kind.parameters().forEach(name -> content.getChildren().add(parameter(form, name)));
        if (!kind.parameters().isEmpty()) {
            content.getChildren().add(Form.help("A value can name the topology's ${parameter} or a ${secret:name}."));
        }
        content.getChildren().add(buttons(id()));
        return content;
    }

    private List<Problem> problems() {
        Topology topology = document.topology();
        Set<String> members = GroupEdits.cardsOf(topology, Set.of(id()));
        return document.checkedNow().problems().stream()
                .filter(problem -> problem.place()
                        .owner()
                        .filter(card -> members.contains(Uses.drawnId(topology, card))
                                || (!topology.hasId(id) && card.startsWith(Uses.idIn(id, ""))))
                        .isPresent())
                .toList();
    }

    private Optional<String> rename(String newId) {
        String before = id();
        Optional<String> fault = Component.faultInId(newId)
                .or(() -> Optional.of("Something else is named " + newId)
                        .filter(taken ->
                                !newId.equals(before) && document.topology().hasId(newId)));
        if (fault.isEmpty()) {
            id = newId;
            renamer.accept(before, newId);
        }
        return fault;
    }

    private Node parameter(Form form, String name) {
        TextEntry value = form.text(
                name,
                () -> use().map(use -> use.parameters().get(name)).orElse(""),
                text -> document.apply(GroupEdits.setValue(id(), name, Optional.of(text))));
        BooleanProperty isSet = new SimpleBooleanProperty();
        Node reset = new Action("Use the Default", () -> {
                    document.commitTyping();
                    document.apply(GroupEdits.setValue(id(), name, Optional.empty()));
                })
                .icon("fth-rotate-ccw")
                .when(isSet)
                .iconButton();
        form.onRefresh(() ->
                isSet.set(use().filter(use -> use.values().containsKey(name)).isPresent()));
        return Form.item(name, row("cells", value, reset));
    }

    private Node buttons(String group) {
        return column(
                "group-actions",
                actions.apply(group).stream()
                        .map(action -> action.button(Styles.SMALL))
                        .toArray(Node[]::new));
    }

    private VBox innerCard(Form form, CheckedComponent first) {
        Supplier<CheckedComponent> card =
                () -> document.checkedNow().component(first.id()).orElse(first);
        Supplier<Component> written =
                () -> document.topology().component(first.id()).orElse(first.component());
        ComponentType.About about = first.type().about();
        TextEntry executors =
                form.checkedText("Executors", () -> written.get().count(ParallelismField.EXECUTORS), typed -> {
                    String text = typed.strip();
                    if (ParallelismField.EXECUTORS.number(text).isEmpty()
                            && ParallelismField.parameterIn(text).isEmpty()) {
                        return Optional.of(String.format(
                                Locale.ROOT, "Enter a whole number from 1 to %,d", Component.MAX_EXECUTORS));
                    }
                    document.apply(Edits.setCount(first.id(), ParallelismField.EXECUTORS, text));
                    return Optional.empty();
                });
        return column(
                "form",
                Form.heading(tile(about.icon(), about.role()), first.id(), about.name()),
                form.problems(place ->
                        !(place instanceof Place.AtWire) && place.owner().equals(Optional.of(first.id()))),
                Form.item("Executors", executors, Form.help("For this use only. The saved group decides the rest.")),
                form.list(
                        "group-settings",
                        () -> settings(written.get()),
                        (inner, setting) -> Form.item(setting.getKey(), paragraph(setting.getValue(), "schema"))),
                buttons(Uses.drawnId(document.topology(), first.id())),
                Form.item("Input", form.schema(() -> card.get().input())));
    }

    private static List<Map.Entry<String, String>> settings(Component card) {
        return card.type().properties().stream()
                .filter(card.setByUser()::contains)
                .map(property -> Map.entry(property.label(), String.join(", ", QuickFixes.texts(card.value(property)))))
                .filter(setting -> !setting.getValue().isEmpty())
                .toList();
    }

    private VBox innerWire(Form form, Wire wire) {
        return column(
                "form",
                Form.heading(
                        Form.icon("fth-arrow-right"), Captions.of(wire.id()), "The saved group decides its grouping."),
                form.problems(place -> place.equals(new Place.AtWire(wire.id()))),
                Form.item(
                        "Grouping",
                        form.part(
                                () -> document.topology()
                                        .wire(wire.id())
                                        .orElse(wire)
                                        .grouping()
                                        .label(),
                                (inner, label) -> paragraph(label, "schema"))),
                Form.item("Fields", form.schema(() -> document.checkedNow().schema(wire))));
    }
}
