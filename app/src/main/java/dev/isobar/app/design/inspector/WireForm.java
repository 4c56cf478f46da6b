package dev.isobar.app.design.inspector;

import static dev.isobar.app.kit.control.Nodes.column;

import dev.isobar.app.design.document.Document;
import dev.isobar.model.Grouping;
import dev.isobar.model.Place;
import dev.isobar.model.Wire;
import dev.isobar.model.edit.Edits;
import dev.isobar.model.fusion.Fusion;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.RadioButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;

/** A wire's grouping, and whether it is fused. */
record WireForm(Document document, Wire selected) {

    VBox build(Form form) {
        ToggleGroup group = new ToggleGroup();
        VBox groupings = column("groupings");
        for (Grouping.Kind kind : Grouping.Kind.values()) {
            groupings.getChildren().add(option(form, group, kind));
        }
        return column(
                "form",
                Form.heading(
                        Form.icon("fth-arrow-right"),
                        selected.from() + " → " + selected.to(),
                        "Stream " + selected.stream()),
                form.problems(place -> place.equals(new Place.AtWire(selected.id()))),
                form.part(
                        () -> fusion().joinsStatelessSteps(selected),
                        (inner, stateless) -> stateless ? fusionItem(inner) : new Pane()),
                Form.item("Grouping", groupings),
                Form.item(
                        "Carries",
                        form.part(
                                () -> MeaningText.of(document.checkedNow().meaning(selected)),
                                (inner, text) -> text.map(Form::help).orElseGet(Pane::new)),
                        form.schema(this::schema)));
    }

    private Node fusionItem(Form form) {
        return Form.item(
                "Fusion",
                form.flag(
                        "Run both steps in one bolt",
                        () -> wire().fusible(),
                        allowed -> document.apply(Edits.setFusible(selected.id(), allowed))),
                form.part(
                        () -> fusion().obstacle(wire()),
                        (inner, obstacle) -> Form.help(obstacle.map(reason -> "Not fused: " + reason + ".")
                                .orElse("Fused: tuples cross this wire with no queue and no ack."))));
    }

    private Fusion fusion() {
        return Fusion.of(document.checkedNow());
    }

    private Node option(Form form, ToggleGroup group, Grouping.Kind kind) {
        RadioButton button = new RadioButton(kind.word());
        button.setToggleGroup(group);
        button.setAccessibleHelp(kind.help());
        form.onRefresh(() -> button.setSelected(grouping().kind() == kind));
        button.selectedProperty().subscribe((before, chosen) -> {
            if (chosen && grouping().kind() != kind) {
                List<String> fields = grouping().fields();
                set(new Grouping(kind, fields.isEmpty() ? targetsKey() : fields));
            }
        });
        Node details = form.part(
                () -> grouping().kind() == kind, (inner, chosen) -> chosen ? details(inner, kind) : new Pane());
        return new VBox(button, column("explanation", Form.help(kind.help()), details));
    }

    private Node details(Form form, Grouping.Kind kind) {
        if (kind == Grouping.Kind.CUSTOM) {
            return form.text("Grouping class", () -> grouping().className(), name -> set(Grouping.custom(name.strip())))
                    .code()
                    .prompt("com.example.MyGrouping");
        }
        return kind.takesFields()
                ? form.fieldPicker(this::schema, () -> grouping().fields(), names -> set(new Grouping(kind, names)))
                : new Pane();
    }

    private List<String> targetsKey() {
        return document.checkedNow()
                .component(selected.to())
                .flatMap(target -> target.type().stateKey(target.values()))
                .orElse(List.of());
    }

    private Optional<Schema> schema() {
        return document.checkedNow().schema(selected);
    }

    private Grouping grouping() {
        return wire().grouping();
    }

    private Wire wire() {
        return document.topology().wire(selected.id()).orElse(selected);
    }

    private void set(Grouping grouping) {
        document.apply(Edits.setGrouping(selected.id(), grouping));
    }
}
