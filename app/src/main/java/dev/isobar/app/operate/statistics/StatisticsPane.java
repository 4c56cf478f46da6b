package dev.isobar.app.operate.statistics;

import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.placeholder;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.state;
import static java.util.stream.Collectors.joining;

import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.kit.control.Choices;
import dev.isobar.app.operate.monitor.ErrorLinks;
import dev.isobar.app.operate.monitor.LiveNumbers;
import dev.isobar.app.operate.monitor.Monitor;
import dev.isobar.app.operate.monitor.Snapshot;
import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.logs.LogFile;
import dev.isobar.cluster.reading.WorkerSlot;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;

/** One table at a time, about the selected components or else all. It does nothing while it is hidden. */
public final class StatisticsPane extends StackPane {
    private final ObservableValue<Snapshot> snapshot;
    private final ObservableValue<Set<String>> selected;
    private final ObjectProperty<StatisticsTable<?>> table;
    private final LagTable lag = new LagTable(this::refresh);
    private final Label scope = label("", "help");
    private final TextField search = new TextField();
    private final BorderPane content = new BorderPane();
    private final Node idle = placeholder(
            "fth-bar-chart-2", "No numbers yet", "Run a drawing or watch a topology, and its tables appear here.");
    private boolean shown;

    /** {@code monitor} and {@code selection} hold null while the active page has none. */
    public StatisticsPane(ObservableValue<Monitor> monitor, ObservableValue<Selection> selection, ErrorLinks links) {
        snapshot = monitor.flatMap(Monitor::snapshot).map(now -> now.orElse(null));
        selected = selection.map(Selection::cards).orElse(Set.of());
        Consumer<WorkerSlot> openLog = worker ->
                links.openFile(watched(), LogFile.of(watched().topology().id(), worker));
        List<StatisticsTable<?>> tables = List.of(
                ComponentTables.executors(openLog),
                ComponentTables.inputs(),
                ComponentTables.outputs(),
                ComponentTables.errors(error -> links.openLog(watched(), error)),
                TopologyTables.workers(openLog),
                TopologyTables.config(),
                lag.table(),
                ProgressTables.state(),
                ProgressTables.sinks());
        table = new SimpleObjectProperty<>(tables.get(0));
        search.setPromptText("Search the table");
        search.setAccessibleText("Search the table");
        search.setPrefColumnCount(8);
        content.setTop(
                row("pane-bar", Choices.segments(tables, StatisticsTable::title, table), growing(scope), search));
        getStyleClass().add("statistics");
        setMinSize(0, 0);
        getChildren().addAll(idle, content);
        table.subscribe(() -> {
            search.clear();
            refresh();
        });
        Stream.of(snapshot, selected, search.textProperty()).forEach(value -> value.subscribe(this::refresh));
    }

    public void setShown(boolean visible) {
        shown = visible;
        refresh();
    }

    private WatchedTopology watched() {
        return snapshot.getValue().watched();
    }

    private void refresh() {
        Optional<Snapshot> seen = Optional.ofNullable(snapshot.getValue())
                .filter(now -> shown && now.live().isPresent());
        lag.follow(seen.filter(now -> !now.isPast()
                        && table.get().equals(lag.table())
                        && LagTable.needsStormUi(now.live().orElseThrow()))
                .map(Snapshot::watched));
        idle.setVisible(seen.isEmpty());
        content.setVisible(seen.isPresent());
        seen.ifPresent(now -> {
            LiveTopology live = now.live().orElseThrow();
            List<LiveComponent> picked = live.components().stream()
                    .filter(component -> selected.getValue().contains(component.id()))
                    .toList();
            String which = picked.isEmpty()
                    ? "All components"
                    : picked.stream().map(LiveComponent::id).collect(joining(", "));
            String when = now.isPast()
                    ? LiveNumbers.clock(live.reading().takenAt())
                    : now.span().label();
            scope.setText(table.get().byComponent() ? which + " · " + when : "");
            state(content, "stale", now.failure().isPresent());
            content.setCenter(table.get().view());
            table.get().show(live, picked.isEmpty() ? live.components() : picked, search.getText());
        });
    }
}
