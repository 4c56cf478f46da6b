package dev.isobar.app.operate.monitor;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.placeholder;
import static dev.isobar.app.kit.control.Nodes.scrolling;
import static dev.isobar.app.kit.control.Nodes.show;
import static dev.isobar.app.kit.control.Nodes.styled;
import static dev.isobar.app.kit.control.Nodes.whole;

import atlantafx.base.theme.Styles;
import dev.isobar.app.canvas.diagram.Figures;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.control.Choices;
import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.LiveWire;
import dev.isobar.cluster.reading.Chains;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.Counts;
import dev.isobar.cluster.reading.Rates;
import dev.isobar.cluster.reading.StreamId;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.reading.WireReading;
import dev.isobar.cluster.vitals.ComponentVitals;
import dev.isobar.cluster.vitals.Vitals;
import dev.isobar.cluster.vitals.WorkerVitals;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import javafx.beans.value.ObservableValue;
import javafx.geometry.HPos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** All the numbers of the selected component or wire, or else of the topology. */
public final class LiveDetails extends StackPane {
    private final Monitor monitor;
    private final LiveCanvas canvas;
    private final ObservableValue<Selection> selection;
    private final Label title = label("", "name");
    private final Label subtitle = paragraph("", "help");
    private final GridPane table = styled(new GridPane(), "facts");
    private final ErrorCauses errors;
    private final Label meaning = paragraph("", "help");
    private final Chart rate = new Chart(Rates::throughput);
    private final Chart latency = new Chart(Rates::latencyMs);
    private final Chart load = new Chart(Rates::load);
    private final VBox charts = column("trends", rate, latency, load);
    private final Node waiting =
            placeholder("fth-clock", "No numbers yet", "They appear once the cluster has answered.");
    private final Node executors;
    private final Node state = new Action("Look Inside State…", () -> fireEvent(new StateRequest()))
            .icon("fth-search")
            .button(Styles.SMALL);
    private final Node content;
    private Map<String, String> shown = Map.of();

    public LiveDetails(Monitor monitor, ObservableValue<Selection> selection, ErrorLinks links, LiveCanvas canvas) {
        this.monitor = monitor;
        this.canvas = canvas;
        this.selection = selection;
        errors = new ErrorCauses(
                error -> links.openLog(monitor.inView(), error),
                () -> selection.getValue().onlyCard().ifPresent(canvas::openErrors));
        executors = new Action(
                        "Executors and Hot Keys",
                        () -> selection.getValue().onlyCard().ifPresent(canvas::openExecutors))
                .icon("fth-layers")
                .button(Styles.SMALL);
        HBox spans = Choices.segments(List.of(TimeSpan.values()), TimeSpan::label, monitor.span());
        spans.getChildren().forEach(button -> growing((Region) button));
        ColumnConstraints values = new ColumnConstraints();
        values.setHgrow(Priority.ALWAYS);
        values.setHalignment(HPos.RIGHT);
        table.getColumnConstraints().addAll(new ColumnConstraints(), values);
        content = scrolling(column(
                "form",
                column("titles", title, subtitle),
                errors,
                column("live-details", spans, meaning),
                state,
                table,
                executors,
                charts));
        getStyleClass().add("inspector");
        getChildren().addAll(waiting, content);
        monitor.snapshot().subscribe(snapshot -> refresh());
        selection.subscribe(this::refresh);
        monitor.chartData().onChange(this::refresh);
    }

    private void refresh() {
        Optional<LiveTopology> seen = monitor.shownTopology();
        waiting.setVisible(seen.isEmpty());
        content.setVisible(seen.isPresent());
        seen.ifPresent(live -> {
            Optional<LiveComponent> component = selection.getValue().onlyCard().flatMap(live::component);
            Optional<LiveWire> wire = selection
                    .getValue()
                    .onlyWire()
                    .flatMap(id -> live.wire(new StreamId(id.from(), id.stream()), id.to()));
            errors.show(component.map(selected -> selected.reading().errors()).orElse(List.of()));
            show(charts, component.isPresent());
            show(executors, component.isPresent());
            show(
                    state,
                    monitor.present().getValue() != null
                            && component
                                    .filter(card -> StateRequest.isOffered(live, card.id()))
                                    .isPresent());
            meaning.setText(monitor.snapshot().getValue().orElseThrow().meaning());
            Optional<String> group = selection
                    .getValue()
                    .onlyCard()
                    .filter(id -> !canvas.folding().cardsIn(id).isEmpty());
            if (group.isPresent()) {
                fill(
                        group.get(),
                        "Open the group for the numbers of each card.",
                        GroupFigures.of(live, canvas.folding().cardsIn(group.get()))
                                .facts());
            } else if (component.isPresent()) {
                showComponent(live, component.get());
            } else if (wire.isPresent()) {
                showWire(live, wire.get());
            } else {
                showTopology(live);
            }
        });
    }

    private static Optional<ComponentVitals> vitals(LiveTopology live, String component) {
        return live.vitals().flatMap(all -> all.component(component));
    }

    private void showComponent(LiveTopology live, LiveComponent component) {
        LiveNumbers numbers = LiveNumbers.of(live).bundled(component.bundled());
        Optional<ComponentVitals> vitals = vitals(live, component.id());
        ComponentReading reading = component.reading();
        Counts counts = reading.counts();
        boolean spout = reading.kind() == ComponentKind.SPOUT;
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("Rate", numbers.rate(component.rates().throughput()));
        String latencyName = spout ? "Complete" : reading.worksAfterExecute() ? "Process" : "Execute";
        facts.put(latencyName + " latency", numbers.latency(component));
        vitals.flatMap(ComponentVitals::latency).ifPresent(latency -> {
            facts.put("Median (p50)", percentile(latency.p50Ms()));
            facts.put("Slowest 1% (p99)", percentile(latency.p99Ms()));
        });
        vitals.ifPresent(known -> {
            facts.putAll(new ProgressCaption(known.progress()).facts());
            facts.put("Back-pressured", LiveNumbers.share(known.backPressured()));
            if (spout) {
                facts.put("At max pending", LiveNumbers.share(known.throttled()));
            } else {
                facts.put("Queue", LiveNumbers.whole(known.queued()));
            }
        });
        if (!spout) {
            facts.put("Load", LiveNumbers.share(component.rates().load()));
            facts.put("Executed", numbers.count(counts.executed()));
        }
        facts.put("Emitted", numbers.count(counts.emitted()));
        facts.put("Acked", numbers.tracked(counts.acked()));
        facts.put("Failed", numbers.tracked(counts.failed()));
        if (reading.rejected().isPresent()) {
            facts.put("Rejected", numbers.rejected(reading.rejected()));
        }
        fill(
                reading.id(),
                "%s · executors: %d · tasks: %d"
                                .formatted(spout ? "Spout" : "Bolt", reading.executors(), reading.tasks())
                        + fusion(live, reading.id())
                        + unit(numbers),
                facts);
        rate.show(
                "Rate",
                monitor.chartData().of(component),
                rates -> numbers.bundled(rates.bundled()).rate(rates.throughput()));
        latency.show("Latency", monitor.chartData().of(component), rates -> LiveNumbers.millis(rates.latencyMs()));
        load.show("Load (capacity)", monitor.chartData().of(component), rates -> LiveNumbers.share(rates.load()));
        show(latency, !spout || numbers.tracksAcks());
        show(load, !spout && (vitals.isPresent() || !reading.worksAfterExecute()));
    }

    private static String unit(LiveNumbers numbers) {
        return numbers.bundled() ? "\n" + Figures.ABOUT_TUPLES : "";
    }

    private static String fusion(LiveTopology live, String id) {
        List<String> chain = Chains.of(live.reading().config()).chain(id);
        if (chain.isEmpty()) {
            return "";
        }
        return "\n%s are fused into one bolt. %s"
                .formatted(
                        String.join(", ", chain),
                        live.countedByChain().contains(id)
                                ? "Without the probe, all but the rejected records are that chain's figures."
                                : "They share its load.");
    }

    /** The time to an ack is measured in whole milliseconds, so 0 means less than 1 ms. */
    private static String percentile(double millis) {
        return millis == 0 ? "<1 ms" : LiveNumbers.millis(OptionalDouble.of(millis));
    }

    private void showWire(LiveTopology live, LiveWire flow) {
        LiveNumbers numbers = LiveNumbers.of(live).bundled(flow.bundled());
        WireReading wire = flow.wire();
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("Grouping", wire.grouping().label());
        facts.put(flow.bundled() ? "Count" : "Tuples", numbers.count(flow.count()));
        facts.put("Rate", numbers.rate(flow.rate()));
        Optional<String> queue = vitals(live, wire.to()).map(bolt -> LiveNumbers.whole(bolt.queued()));
        facts.put("Its bolt's queue", queue.orElse(LiveNumbers.MISSING));
        fill(wire.from().component() + " → " + wire.to(), "Stream " + wire.from().stream() + unit(numbers), facts);
    }

    private void showTopology(LiveTopology live) {
        TopologySummary summary = live.reading().summary();
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("Id", summary.id());
        facts.put("Uptime", LiveNumbers.span(summary.uptime()));
        facts.put("Workers", LiveNumbers.whole(summary.workers()));
        facts.put("Executors", LiveNumbers.whole(summary.executors()));
        facts.put("Tasks", LiveNumbers.whole(summary.tasks()));
        facts.put("Restarts seen", LiveNumbers.whole(live.restarts()));
        facts.put("Reports every", LiveNumbers.span(live.reading().config().reportInterval()));
        facts.put("Numbers from", live.vitals().isPresent() ? "the probe" : "Storm");
        List<WorkerVitals> workers = live.vitals().map(Vitals::workers).orElse(List.of());
        if (!workers.isEmpty()) {
            OptionalDouble heap = workers.stream()
                    .mapToDouble(worker -> (double) worker.heapUsed() / (double) worker.heapMax())
                    .max();
            OptionalDouble gc = workers.stream().mapToDouble(WorkerVitals::gc).max();
            facts.put("Fullest heap", LiveNumbers.share(heap));
            facts.put("Most time in GC", LiveNumbers.share(gc));
        }
        fill(summary.name(), "Select a card or wire for its numbers.", facts);
    }

    private void fill(String name, String about, Map<String, String> facts) {
        title.setText(name);
        subtitle.setText(about);
        if (!facts.equals(shown)) {
            shown = facts;
            table.getChildren().clear();
            facts.forEach((key, value) -> table.addRow(table.getRowCount(), whole(key, "key"), label(value, "value")));
        }
    }
}
