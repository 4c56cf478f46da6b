package dev.isobar.app.inspector;

import static dev.isobar.app.look.Parts.column;
import static dev.isobar.app.look.Parts.paragraph;
import static dev.isobar.app.look.Parts.styled;
import static java.util.stream.Collectors.joining;

import dev.isobar.app.document.Document;
import dev.isobar.model.Grouping;
import dev.isobar.model.Place;
import dev.isobar.model.Wire;
import dev.isobar.model.edit.Edits;
import dev.isobar.model.schema.Field;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.RadioButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.Pane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.javafx.FontIcon;

/** A wire's grouping. */
final class WireForm {
    private final Document document;
    private final Wire selected;

    WireForm(Document document, Wire selected) {
        this.document = document;
        this.selected = selected;
    }

    VBox build(Form form) {
        ToggleGroup group = new ToggleGroup();
        VBox groupings = column("groupings");
        for (Grouping.Kind kind : Grouping.Kind.values()) {
            groupings.getChildren().add(option(form, group, kind));
        }
        Label carried = paragraph("", "schema");
        form.onRefresh(() -> carried.setText(schema().map(
                        schema -> schema.fields().stream().map(Field::toString).collect(joining("\n")))
                .orElse("Not known yet")));
        return column(
                "form",
                Form.heading(
                        styled(new StackPane(new FontIcon("fth-arrow-right")), "icon-tile"),
                        selected.from() + " → " + selected.to(),
                        "Stream " + selected.stream()),
                form.problems(place -> place.equals(new Place.AtWire(selected.id()))),
                Form.item("Grouping", groupings),
                Form.item("Carries", carried));
    }

    private Node option(Form form, ToggleGroup group, Grouping.Kind kind) {
        RadioButton button = new RadioButton(kind.word());
        button.setToggleGroup(group);
        form.onRefresh(() -> button.setSelected(grouping().kind() == kind));
        button.selectedProperty().subscribe((before, chosen) -> {
            if (chosen && grouping().kind() != kind) {
                set(new Grouping(
                        kind,
                        grouping().fields().isEmpty()
                                ? targetsKey()
                                : grouping().fields()));
            }
        });
        Node fields = form.part(
                () -> kind.takesFields() && grouping().kind() == kind,
                (inner, shown) -> shown
                        ? inner.fieldPicker(
                                this::schema, () -> grouping().fields(), names -> set(new Grouping(kind, names)))
                        : new Pane());
        return new VBox(button, column("explanation", Form.help(kind.help()), fields));
    }

    private List<String> targetsKey() {
        return document.checked()
                .getValue()
                .component(selected.to())
                .flatMap(target -> target.type().stateKey(target.values()))
                .orElse(List.of());
    }

    private Optional<Schema> schema() {
        return document.checked().getValue().schema(selected);
    }

    private Grouping grouping() {
        return document.topology().wire(selected.id()).orElse(selected).grouping();
    }

    private void set(Grouping grouping) {
        document.apply(Edits.setGrouping(selected.id(), grouping));
    }
}
