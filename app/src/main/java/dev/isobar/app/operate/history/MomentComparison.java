package dev.isobar.app.operate.history;

import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.row;

import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.kit.control.TextTable;
import dev.isobar.app.operate.monitor.LiveNumbers;
import dev.isobar.app.operate.monitor.Snapshot;
import dev.isobar.app.operate.monitor.TimeSpan;
import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.reading.Rates;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** Each component at two moments, the earlier first, and the change. */
final class MomentComparison extends VBox {
    private static final int MOST_ROWS = 5;
    private static final Change RELATIVE = new Change((before, after) -> after / before - 1, "%");
    private static final Change POINTS = new Change((before, after) -> after - before, " pt");

    private final Label title = label("", "caption");
    private final TextTable<Pair> table = new TextTable<>(Pair::id, "");

    /** A component at one moment, or empty if the topology did not have it then. */
    private record Side(Optional<LiveComponent> component, LiveNumbers numbers) {
        OptionalDouble value(Function<Rates, OptionalDouble> measure) {
            return component.map(LiveComponent::rates).map(measure).orElse(OptionalDouble.empty());
        }

        String executors() {
            return component.map(one -> "×" + one.reading().executors()).orElse("none");
        }
    }

    private record Change(DoubleBinaryOperator amount, String unit) {
        /** Empty for a change that is not known, or that rounds to 0. */
        String describe(OptionalDouble share) {
            long percent = Math.round(share.orElse(0) * 100);
            return percent == 0 ? "" : String.format(Locale.ROOT, " (%+,d%s)", percent, unit);
        }
    }

    private record Pair(String id, Side before, Side after) {}

    MomentComparison(Runnable close) {
        getStyleClass().add("comparison");
        table.text("Component", 1.3, Pair::id).text("Executors", 1, pair -> both(pair, Side::executors, ""));
        add("Rate", 170, Rates::throughput, LiveNumbers::rate, RELATIVE);
        add("Latency", 185, Rates::latencyMs, (numbers, value) -> LiveNumbers.millis(value), RELATIVE);
        add("Load", 155, Rates::load, (numbers, value) -> LiveNumbers.share(value), POINTS);
        add("Failed", 135, Rates::failed, LiveNumbers::rate, RELATIVE);
        Node stop = new Action("Stop Comparing", close).icon("fth-x").iconButton();
        getChildren().addAll(row("pane-bar", growing(title), stop), table);
        Nodes.show(this, false);
    }

    void show(Snapshot pinned, Snapshot shown) {
        List<Snapshot> both = Stream.of(pinned, shown)
                .sorted(Comparator.comparing(MomentComparison::time))
                .toList();
        LiveTopology before = both.get(0).live().orElseThrow();
        LiveTopology after = both.get(1).live().orElseThrow();
        title.setText(
                time(pinned).equals(time(shown))
                        ? "Comparing with " + when(pinned)
                                + ". Now pick another moment on the timeline, or go back to live."
                        : "From " + when(both.get(0)) + " to " + when(both.get(1)));
        table.show(Stream.concat(after.components().stream(), before.components().stream())
                .map(LiveComponent::id)
                .distinct()
                .map(id -> new Pair(
                        id,
                        new Side(before.component(id), LiveNumbers.of(before)),
                        new Side(after.component(id), LiveNumbers.of(after))))
                .toList());
        table.fitRows(MOST_ROWS);
    }

    static Instant time(Snapshot snapshot) {
        return snapshot.live().orElseThrow().reading().takenAt();
    }

    private void add(
            String name,
            double width,
            Function<Rates, OptionalDouble> measure,
            BiFunction<LiveNumbers, OptionalDouble, String> words,
            Change change) {
        Function<Pair, OptionalDouble> amount = pair -> pair.before().value(measure).stream()
                .flatMap(before -> pair.after().value(measure).stream()
                        .map(after -> change.amount().applyAsDouble(before, after)))
                .filter(Double::isFinite)
                .findFirst();
        table.number(
                name,
                pair -> both(
                        pair,
                        side -> words.apply(side.numbers(), side.value(measure)),
                        change.describe(amount.apply(pair))),
                pair -> amount.apply(pair).orElse(0));
        table.getColumns().get(table.getColumns().size() - 1).setPrefWidth(width);
    }

    private static String both(Pair pair, Function<Side, String> words, String change) {
        String before = words.apply(pair.before());
        String after = words.apply(pair.after());
        return before.equals(after) ? after : before + " → " + after + change;
    }

    private static String when(Snapshot snapshot) {
        return LiveNumbers.clock(time(snapshot))
                + (snapshot.span() == TimeSpan.NOW
                        ? ""
                        : " (means over " + snapshot.span().label() + ")");
    }
}
