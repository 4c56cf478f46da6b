package dev.isobar.app.monitor;

import static dev.isobar.app.look.Parts.column;
import static dev.isobar.app.look.Parts.label;
import static dev.isobar.app.look.Parts.paragraph;
import static dev.isobar.app.look.Parts.placeholder;
import static dev.isobar.app.look.Parts.scrolling;
import static dev.isobar.app.look.Parts.show;
import static dev.isobar.app.look.Parts.styled;
import static dev.isobar.app.look.Parts.whole;

import atlantafx.base.theme.Styles;
import dev.isobar.app.action.Action;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.LiveWire;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.Counts;
import dev.isobar.cluster.reading.StreamId;
import dev.isobar.cluster.reading.TopologySummary;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.geometry.HPos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;

/** All the numbers of the selected component or wire, or else of the topology. */
public final class LiveDetails extends StackPane {
    private final Monitor monitor;
    private final ObservableValue<Selection> selection;
    private final Label title = label("", "name");
    private final Label subtitle = paragraph("", "help");
    private final GridPane table = styled(new GridPane(), "facts");
    private final Button errors;
    private final Node waiting =
            placeholder("fth-clock", "No numbers yet", "They appear once the cluster has answered.");
    private final Node content;
    private List<Fact> shown = List.of();

    private record Fact(String name, String value) {}

    public LiveDetails(Monitor monitor, ObservableValue<Selection> selection, Consumer<String> openErrors) {
        this.monitor = monitor;
        this.selection = selection;
        errors = new Action("Show Errors", () -> selection.getValue().onlyCard().ifPresent(openErrors))
                .icon("fth-alert-octagon")
                .button(Styles.DANGER, Styles.BUTTON_OUTLINED);
        ColumnConstraints values = new ColumnConstraints();
        values.setHgrow(Priority.ALWAYS);
        values.setHalignment(HPos.RIGHT);
        table.getColumnConstraints().addAll(new ColumnConstraints(), values);
        content = scrolling(column("form", column("titles", title, subtitle), table, errors));
        getStyleClass().add("inspector");
        getChildren().addAll(waiting, content);
        monitor.sight().subscribe(sight -> refresh());
        selection.subscribe(this::refresh);
    }

    private void refresh() {
        Optional<LiveTopology> seen = monitor.sight().getValue().flatMap(Sight::live);
        waiting.setVisible(seen.isEmpty());
        content.setVisible(seen.isPresent());
        seen.ifPresent(live -> {
            Numbers numbers = Numbers.of(live);
            Optional<LiveComponent> component = selection.getValue().onlyCard().flatMap(live::component);
            Optional<LiveWire> wire = selection
                    .getValue()
                    .onlyWire()
                    .flatMap(id -> live.wire(new StreamId(id.from(), id.stream()), id.to()));
            show(
                    errors,
                    component
                            .flatMap(selected -> selected.reading().lastError())
                            .isPresent());
            component.ifPresentOrElse(
                    selected -> showComponent(selected, numbers),
                    () -> wire.ifPresentOrElse(selected -> showWire(selected, numbers), () -> showTopology(live)));
        });
    }

    private void showComponent(LiveComponent component, Numbers numbers) {
        ComponentReading reading = component.reading();
        Counts counts = reading.counts();
        boolean spout = reading.kind() == ComponentKind.SPOUT;
        List<Fact> facts = new ArrayList<>(List.of(
                new Fact("Executors", Numbers.whole(reading.executors())),
                new Fact("Tasks", Numbers.whole(reading.tasks())),
                new Fact("Rate", numbers.rate(component.rates().throughput())),
                new Fact(spout ? "Complete latency" : "Execute latency", numbers.latency(component))));
        if (!spout) {
            OptionalDouble load = component.rates().load();
            facts.add(
                    new Fact("Load", load.isPresent() ? Math.round(load.getAsDouble() * 100) + "%" : Numbers.MISSING));
            facts.add(new Fact("Executed", numbers.count(counts.executed())));
        }
        facts.add(new Fact("Emitted", numbers.count(counts.emitted())));
        facts.add(new Fact("Acked", numbers.tracked(counts.acked())));
        facts.add(new Fact("Failed", numbers.tracked(counts.failed())));
        if (reading.rejected().isPresent()) {
            facts.add(new Fact("Rejected", numbers.count(reading.rejected())));
        }
        fill(reading.id(), (spout ? "Spout" : "Bolt") + ". Counts are since its executors started.", facts);
    }

    private void showWire(LiveWire live, Numbers numbers) {
        fill(
                live.wire().from().component() + " → " + live.wire().to(),
                "Stream " + live.wire().from().stream(),
                List.of(
                        new Fact("Grouping", live.wire().grouping().label()),
                        new Fact("Tuples", numbers.count(live.count())),
                        new Fact("Rate", numbers.rate(live.rate()))));
    }

    private void showTopology(LiveTopology live) {
        TopologySummary summary = live.reading().summary();
        fill(
                summary.name(),
                "Select a card or wire for its numbers.",
                List.of(
                        new Fact("Id", summary.id()),
                        new Fact("Uptime", Numbers.span(summary.uptime())),
                        new Fact("Workers", Numbers.whole(summary.workers())),
                        new Fact("Executors", Numbers.whole(summary.executors())),
                        new Fact("Tasks", Numbers.whole(summary.tasks())),
                        new Fact("Restarts seen", Numbers.whole(live.restarts())),
                        new Fact(
                                "Reports every",
                                Numbers.span(live.reading().config().reportInterval()))));
    }

    private void fill(String name, String about, List<Fact> facts) {
        title.setText(name);
        subtitle.setText(about);
        if (!facts.equals(shown)) {
            shown = facts;
            table.getChildren().clear();
            for (int row = 0; row < facts.size(); row++) {
                table.addRow(
                        row,
                        whole(facts.get(row).name(), "key"),
                        label(facts.get(row).value(), "value"));
            }
        }
    }
}
