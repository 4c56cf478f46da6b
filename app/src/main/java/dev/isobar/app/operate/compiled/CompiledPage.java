package dev.isobar.app.operate.compiled;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.row;

import atlantafx.base.theme.Styles;
import dev.isobar.app.canvas.diagram.Diagram;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.dialog.Banner;
import dev.isobar.cluster.compiled.CompiledTopology;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.model.Wire;
import dev.isobar.model.group.GroupOutline;
import dev.isobar.workflows.compiled.OpenedTopology;
import dev.isobar.workflows.compiled.RecoveredProject;
import dev.isobar.workflows.compiled.TopologyDescription;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.apache.commons.lang3.StringUtils;

/** An opened topology, read-only. */
final class CompiledPage extends DiagramPage {
    private final OpenedTopology opened;
    private final Runnable release;

    CompiledPage(OpenedTopology opened, Diagram diagram, List<Action> actions, Runnable release) {
        this.opened = opened;
        this.release = release;
        HBox head = row("page-head", growing(label(opened.name() + ", from " + opened.origin(), "name")));
        actions.forEach(action -> head.getChildren().add(action.button(Styles.SMALL)));
        Banner cautions = new Banner();
        if (!opened.cautions().isEmpty()) {
            cautions.warn(String.join(" ", opened.cautions()));
        }
        page.getChildren().addAll(head, cautions, canvas.groups().bar(), growing(canvas));
        canvas.groups().show(diagram, opened.drawing().map(GroupOutline::of).orElse(List.of()));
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
    public void closed() {
        release.run();
    }

    private void describe(Selection selection) {
        TopologyDescription description = new TopologyDescription(opened.compiled());
        Optional<CompiledTopology.Part> part = selection
                .onlyCard()
                .or(() -> selection.onlyWire().map(Wire.Id::to))
                .map(opened.compiled().parts()::get);
        String help = RecoveredProject.obstacle(opened).orElse("Select a card to see its class, streams and config.");
        startDetails(
                part.map(CompiledTopology.Part::id).orElse(opened.name()),
                part.map(shown -> shown.kind() == ComponentKind.SPOUT ? "Spout" : "Bolt")
                        .orElse(help));
        for (TopologyDescription.Section section : part.map(description::of).orElseGet(description::ofTheWhole)) {
            VBox item = column("form-item", label(section.caption(), "caption"));
            section.lines().forEach(line -> item.getChildren().add(paragraph(StringUtils.abbreviate(line, 400))));
            details.getChildren().add(item);
        }
    }
}
