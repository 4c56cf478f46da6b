package dev.isobar.app.operate.monitor;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.say;
import static dev.isobar.app.kit.control.Nodes.scrolling;
import static dev.isobar.app.kit.control.Nodes.styled;
import static dev.isobar.app.kit.control.Nodes.whole;

import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.ExecutorReading;
import dev.isobar.cluster.reading.GroupingReading;
import dev.isobar.cluster.reading.Rates;
import dev.isobar.cluster.vitals.ComponentVitals;
import dev.isobar.cluster.vitals.ExecutorVitals;
import dev.isobar.cluster.vitals.HotKey;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;
import org.jspecify.annotations.Nullable;

/** A component opened into its executors, over the canvas: the share of each, and the hottest keys. */
final class ExecutorOverlay extends VBox {
    private static final int MOST_EXECUTORS = 64;
    private static final double BAR_WIDTH = 110;

    private final Monitor monitor;
    private final Label title = label("", "name");
    private final Label about = label("", "help");
    private final GridPane executors = styled(new GridPane(), "shares");
    private final GridPane keys = styled(new GridPane(), "shares");
    private final Label note = paragraph("", "help");
    private @Nullable String component;

    ExecutorOverlay(Monitor monitor, Runnable onClose) {
        this.monitor = monitor;
        getStyleClass().add("executor-sheet");
        StackPane.setAlignment(this, Pos.BOTTOM_LEFT);
        StackPane.setMargin(this, new Insets(56, 10, 10, 10));
        setMinSize(0, 0);
        setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        setVisible(false);
        Runnable dismiss = () -> {
            close();
            onClose.run();
        };
        note.setMaxWidth(460);
        ScrollPane body = growing(scrolling(column("body", executors, keys, note)));
        body.setMinHeight(0);
        Node close = new Action("Close", dismiss).icon("fth-x").iconButton();
        getChildren().addAll(row("head", title, growing(about), close), body);
        setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ESCAPE) {
                dismiss.run();
                key.consume();
            }
        });
        monitor.snapshot().subscribe(this::refresh);
    }

    void open(String id) {
        component = id;
        refresh();
        requestFocus();
    }

    void close() {
        component = null;
        setVisible(false);
    }

    private void refresh() {
        Optional<LiveTopology> live = monitor.shownTopology();
        Optional<LiveComponent> shown =
                Optional.ofNullable(component).flatMap(id -> live.flatMap(all -> all.component(id)));
        setVisible(shown.isPresent());
        shown.ifPresentOrElse(selected -> fill(live.orElseThrow(), selected), this::close);
    }

    private void fill(LiveTopology live, LiveComponent selected) {
        Optional<ComponentVitals> vitals = live.vitals().flatMap(all -> all.component(selected.id()));
        boolean flowing = selected.rates().throughput().orElse(0) > 0;
        title.setText(selected.id());
        about.setText(flowing ? "Share of its tuples now" : "Share of its tuples so far");
        fillExecutors(selected, vitals, flowing, LiveNumbers.of(live).bundled(selected.bundled()));
        List<HotKey> hottest = vitals.map(ComponentVitals::hotKeys).orElse(List.of());
        fillKeys(hottest);
        boolean keyed = live.wires().stream()
                .anyMatch(wire -> wire.wire().to().equals(selected.id())
                        && wire.wire().grouping().kind() == GroupingReading.Kind.FIELDS);
        String cut = selected.reading().executors() > MOST_EXECUTORS
                ? "These are the busiest " + MOST_EXECUTORS + "; the Statistics tab has all. "
                : "";
        say(note, cut + (keyed ? aboutKeys(vitals.isPresent(), hottest) : ""));
    }

    private static String aboutKeys(boolean probed, List<HotKey> hottest) {
        if (!probed) {
            return "Only the probe knows the hottest keys.";
        }
        if (hottest.isEmpty()) {
            return "No key stands out.";
        }
        return hottest.stream().allMatch(key -> key.text().isPresent())
                ? ""
                : "A key can be personal data. It shows while a wire into this bolt is tapped.";
    }

    private void fillExecutors(
            LiveComponent selected, Optional<ComponentVitals> vitals, boolean flowing, LiveNumbers numbers) {
        boolean bolt = selected.reading().kind() == ComponentKind.BOLT;
        Function<ExecutorReading, Rates> rates =
                executor -> selected.executorRates().getOrDefault(executor.id(), Rates.UNKNOWN);
        ToDoubleFunction<ExecutorReading> tuples = executor -> flowing
                ? rates.apply(executor).throughput().orElse(0)
                : (double)
                        (bolt ? executor.counts().executed() : executor.counts().emitted()).orElse(0);
        List<ExecutorReading> all = selected.reading().executorReadings();
        double total = all.stream().mapToDouble(tuples).sum();
        executors.getChildren().clear();
        heading(executors, "Tasks", "Worker", "Share", "", "Rate", "Busy", "Back-pressured", "Queue");
        all.stream()
                .sorted(Comparator.comparingDouble(tuples).reversed())
                .limit(MOST_EXECUTORS)
                .sorted(Comparator.comparingInt(ExecutorReading::firstTask))
                .forEachOrdered(executor -> {
                    Optional<ExecutorVitals> own = vitals.stream()
                            .flatMap(known -> known.executors().stream())
                            .filter(known -> known.id().equals(executor.id()))
                            .findFirst();
                    OptionalDouble share = total > 0
                            ? OptionalDouble.of(tuples.applyAsDouble(executor) / total)
                            : OptionalDouble.empty();
                    Rates now = rates.apply(executor);
                    executors.addRow(
                            executors.getRowCount(),
                            whole(executor.id()),
                            whole(executor.worker().toString(), "key"),
                            bar(share.orElse(0)),
                            whole(LiveNumbers.share(share)),
                            whole(numbers.rate(now.throughput())),
                            whole(own.map(known -> LiveNumbers.share(known.busy()))
                                    .orElse(LiveNumbers.share(now.load()))),
                            whole(own.map(known -> LiveNumbers.share(known.heldUp()))
                                    .orElse(LiveNumbers.MISSING)),
                            whole(own.filter(known -> bolt)
                                    .map(known -> LiveNumbers.whole(known.queued()))
                                    .orElse(LiveNumbers.MISSING)));
                });
    }

    private void fillKeys(List<HotKey> hottest) {
        keys.getChildren().clear();
        Nodes.show(keys, !hottest.isEmpty());
        heading(keys, "Hottest keys", "Share", "", "Tasks");
        for (HotKey key : hottest) {
            Label text = label(key.text().orElse("(hidden)").replace('\n', ' '), "hot-key");
            Nodes.explain(text, text::getText);
            keys.addRow(
                    keys.getRowCount(),
                    text,
                    bar(key.share()),
                    whole("≈" + LiveNumbers.share(key.share())),
                    whole(key.executor()));
        }
    }

    private static void heading(GridPane grid, String... titles) {
        for (int column = 0; column < titles.length; column++) {
            grid.add(whole(titles[column], "key"), column, 0);
        }
    }

    private static Node bar(double share) {
        Region track = styled(new Pane(styled(new Rectangle(BAR_WIDTH * share, 8), "share")), "share-track");
        track.setMinSize(BAR_WIDTH, 8);
        track.setMaxSize(BAR_WIDTH, 8);
        return track;
    }
}
