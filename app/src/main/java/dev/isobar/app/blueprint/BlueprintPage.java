package dev.isobar.app.blueprint;

import static dev.isobar.app.look.Parts.column;
import static dev.isobar.app.look.Parts.growing;
import static dev.isobar.app.look.Parts.label;
import static dev.isobar.app.look.Parts.paragraph;
import static dev.isobar.app.look.Parts.row;
import static dev.isobar.app.look.Parts.scrolling;

import atlantafx.base.theme.Styles;
import dev.isobar.app.action.Action;
import dev.isobar.app.canvas.CanvasView;
import dev.isobar.app.canvas.diagram.Diagram;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.compiled.Description;
import dev.isobar.app.compiled.Opened;
import dev.isobar.app.compiled.Recovery;
import dev.isobar.app.dialog.Banner;
import dev.isobar.app.page.Page;
import dev.isobar.cluster.blueprint.Blueprint;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.model.Wire;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.apache.commons.lang3.StringUtils;

/** An opened topology, read-only. */
final class BlueprintPage implements Page {
    private final Opened opened;
    private final Runnable release;
    private final CanvasView canvas = new CanvasView(new SimpleObjectProperty<>(Selection.NONE), Optional.empty());
    private final VBox facts = column("form");
    private final Node side = scrolling(facts);
    private final VBox page;

    BlueprintPage(Opened opened, Diagram diagram, List<Action> actions, Runnable release) {
        this.opened = opened;
        this.release = release;
        HBox head = row("page-head", growing(label(opened.name() + ", from " + opened.origin(), "name")));
        actions.forEach(action -> head.getChildren().add(action.button(Styles.SMALL)));
        Banner cautions = new Banner();
        if (!opened.cautions().isEmpty()) {
            cautions.warn(String.join(" ", opened.cautions()));
        }
        page = new VBox(head, cautions, growing(canvas));
        canvas.show(diagram);
        canvas.selection().subscribe(this::describe);
    }

    @Override
    public ObservableValue<String> title() {
        return new SimpleStringProperty(opened.name());
    }

    @Override
    public String icon() {
        return "fth-package";
    }

    @Override
    public Node content() {
        return page;
    }

    @Override
    public Optional<Node> side() {
        return Optional.of(side);
    }

    @Override
    public Optional<CanvasView> canvas() {
        return Optional.of(canvas);
    }

    @Override
    public void closed() {
        release.run();
    }

    private void describe(Selection selection) {
        Description description = new Description(opened.blueprint());
        Optional<Blueprint.Part> part = selection
                .onlyCard()
                .or(() -> selection.onlyWire().map(Wire.Id::to))
                .map(opened.blueprint().parts()::get);
        String help = Recovery.obstacle(opened).orElse("Select a card to see its class, streams and config.");
        facts.getChildren()
                .setAll(column(
                        "titles",
                        paragraph(part.map(Blueprint.Part::id).orElse(opened.name()), "name"),
                        paragraph(
                                part.map(shown -> shown.kind() == ComponentKind.SPOUT ? "Spout" : "Bolt")
                                        .orElse(help),
                                "help")));
        for (Description.Section section : part.map(description::of).orElseGet(description::ofTheWhole)) {
            VBox item = column("form-item", label(section.caption(), "caption"));
            section.lines().forEach(line -> item.getChildren().add(paragraph(StringUtils.abbreviate(line, 400))));
            facts.getChildren().add(item);
        }
    }
}
