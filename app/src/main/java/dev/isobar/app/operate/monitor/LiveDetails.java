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
import dev.isobar.cluster.vitals.ComponentVitals;
import dev.isobar.cluster.vitals.Vitals;
import dev.isobar.cluster.vitals.WorkerVitals;
import java.util.ArrayList;
import java.util.List;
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
    private final Node content;
    private List<Fact> shown = List.of();

    private record Fact(String name, String value) {}

    public LiveDetails(Monitor monitor, ObservableValue<Selection> selection, ErrorLinks links, LiveCanvas canvas) {
        this.monitor = monitor;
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
        Optional<LiveTopology> seen = monitor.snapshot().getValue().flatMap(Snapshot::live);
        waiting.setVisible(seen.isEmpty());
        content.setVisible(seen.isPresent());
        seen.ifPresent(live -> {
            LiveNumbers numbers = LiveNumbers.of(live);
            Optional<LiveComponent> component = selection.getValue().onlyCard().flatMap(live::component);
            Optional<LiveWire> wire = selection
                    .getValue()
                    .onlyWire()
                    .flatMap(id -> live.wire(new StreamId(id.from(), id.stream()), id.to()));
            errors.show(component.map(selected -> selected.reading().errors()).orElse(List.of()));
            show(charts, component.isPresent());
            show(executors, component.isPresent());
            meaning.setText(monitor.snapshot().getValue().orElseThrow().meaning());
            component.ifPresentOrElse(
                    selected -> showComponent(selected, vitals(live, selected.id()), numbers),
                    () -> wire.ifPresentOrElse(
                            selected -> showWire(
                                    selected, vitals(live, selected.wire().to()), numbers),
                            () -> showTopology(live)));
        });
    }

    private static Optional<ComponentVitals> vitals(LiveTopology live, String component) {
        return live.vitals().flatMap(all -> all.component(component));
    }

    private void showComponent(LiveComponent component, Optional<ComponentVitals> vitals, LiveNumbers numbers) {
        ComponentReading reading = component.reading();
        Counts counts = reading.counts();
        boolean spout = reading.kind() == ComponentKind.SPOUT;
        List<Fact> facts = new ArrayList<>(List.of(
                new Fact("Rate", numbers.rate(component.rates().throughput())),
                new Fact(
                        spout
                                ? "Complete latency"
                                : component.reading().worksAfterExecute() ? "Process latency" : "Execute latency",
                        numbers.latency(component))));
        vitals.flatMap(ComponentVitals::latency).ifPresent(latency -> {
            facts.add(new Fact("Median (p50)", percentile(latency.p50Ms())));
            facts.add(new Fact("Slowest 1% (p99)", percentile(latency.p99Ms())));
        });
        vitals.ifPresent(known -> {
            facts.add(new Fact("Back-pressured", LiveNumbers.share(known.backPressured())));
            facts.add(
                    spout
                            ? new Fact("At max pending", LiveNumbers.share(known.throttled()))
                            : new Fact("Queue", LiveNumbers.whole(known.queued())));
        });
        if (!spout) {
            facts.add(new Fact("Load", LiveNumbers.share(component.rates().load())));
            facts.add(new Fact("Executed", numbers.count(counts.executed())));
        }
        facts.add(new Fact("Emitted", numbers.count(counts.emitted())));
        facts.add(new Fact("Acked", numbers.tracked(counts.acked())));
        facts.add(new Fact("Failed", numbers.tracked(counts.failed())));
        if (reading.rejected().isPresent()) {
            facts.add(new Fact("Rejected", numbers.count(reading.rejected())));
        }
        fill(
                reading.id(),
                "%s · executors: %d · tasks: %d"
                                .formatted(spout ? "Spout" : "Bolt", reading.executors(), reading.tasks())
                        + fusion(reading.id(), numbers),
                facts);
        rate.show("Rate", monitor.chartData().of(component), numbers::rate);
        latency.show("Latency", monitor.chartData().of(component), LiveNumbers::millis);
        load.show("Load (capacity)", monitor.chartData().of(component), LiveNumbers::share);
        show(latency, !spout || numbers.tracksAcks());
        show(load, !spout && (vitals.isPresent() || !component.reading().worksAfterExecute()));
    }

    private String fusion(String id, LiveNumbers numbers) {
        List<String> chain = monitor.snapshot()
                .getValue()
                .flatMap(Snapshot::live)
                .map(live -> Chains.of(live.reading().config()).chain(id))
                .orElse(List.of());
        if (chain.isEmpty()) {
            return "";
        }
        return "\n%s are fused into one bolt. %s"
                .formatted(
                        String.join(", ", chain),
                        numbers.countedByChain().contains(id)
                                ? "Without the probe, all but the rejected records are that chain's figures."
                                : "They share its load.");
    }

    /** The time to an ack is measured in whole milliseconds, so 0 means less than 1 ms. */
    private static String percentile(double millis) {
        return millis == 0 ? "<1 ms" : LiveNumbers.millis(OptionalDouble.of(millis));
    }

    private void showWire(LiveWire live, Optional<ComponentVitals> bolt, LiveNumbers numbers) {
        fill(
                live.wire().from().component() + " → " + live.wire().to(),
                "Stream " + live.wire().from().stream(),
                List.of(
                        new Fact("Grouping", live.wire().grouping().label()),
                        new Fact("Tuples", numbers.count(live.count())),
                        new Fact("Rate", numbers.rate(live.rate())),
                        new Fact(
                                "Its bolt's queue",
                                bolt.map(known -> LiveNumbers.whole(known.queued()))
                                        .orElse(LiveNumbers.MISSING))));
    }

    private void showTopology(LiveTopology live) {
        TopologySummary summary = live.reading().summary();
        List<Fact> facts = new ArrayList<>(List.of(
                new Fact("Id", summary.id()),
                new Fact("Uptime", LiveNumbers.span(summary.uptime())),
                new Fact("Workers", LiveNumbers.whole(summary.workers())),
                new Fact("Executors", LiveNumbers.whole(summary.executors())),
                new Fact("Tasks", LiveNumbers.whole(summary.tasks())),
                new Fact("Restarts seen", LiveNumbers.whole(live.restarts())),
                new Fact(
                        "Reports every",
                        LiveNumbers.span(live.reading().config().reportInterval())),
                new Fact("Numbers from", live.vitals().isPresent() ? "the probe" : "Storm")));
        List<WorkerVitals> workers = live.vitals().map(Vitals::workers).orElse(List.of());
        if (!workers.isEmpty()) {
            facts.add(new Fact(
                    "Fullest heap",
                    LiveNumbers.share(workers.stream()
                            .mapToDouble(worker -> (double) worker.heapUsed() / (double) worker.heapMax())
                            .max())));
            facts.add(new Fact(
                    "Most time in GC",
                    LiveNumbers.share(
                            workers.stream().mapToDouble(WorkerVitals::gc).max())));
        }
        fill(summary.name(), "Select a card or wire for its numbers.", facts);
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
