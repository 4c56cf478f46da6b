package dev.isobar.app.operate.history;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.say;
import static dev.isobar.app.kit.control.Nodes.whole;
import static java.util.stream.Collectors.joining;

import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.background.ViewPoller;
import dev.isobar.app.kit.control.Choices;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.operate.monitor.LiveNumbers;
import dev.isobar.app.operate.monitor.Monitor;
import dev.isobar.app.operate.monitor.Snapshot;
import dev.isobar.app.operate.monitor.TimeSpan;
import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.HistoryEvent;
import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.cluster.history.HistorySummary;
import dev.isobar.cluster.live.Poller;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.Menu;
import javafx.scene.layout.VBox;

/**
 * The history of the active page's topology, below its canvas. While the cursor is in the past, the time range stays
 * fixed until the cursor leaves that range.
 */
public final class Timeline extends VBox {
    private static final Duration POLL_INTERVAL = Duration.ofSeconds(2);

    private enum Length {
        FIVE_MINUTES("5 min", Duration.ofMinutes(5)),
        HOUR("1 h", Duration.ofHours(1)),
        SIX_HOURS("6 h", Duration.ofHours(6)),
        TWO_DAYS("2 d", Duration.ofDays(2)),
        ALL("All", TimeSpan.ALL.length());

        private final String label;
        private final Duration span;

        Length(String label, Duration span) {
            this.label = label;
            this.span = span;
        }
    }

    private final History history;
    private final ObservableValue<Monitor> monitor;
    private final ObservableValue<HistoryKey> historyKey;
    private final ObservableValue<Instant> time;
    private final ObservableValue<Snapshot> snapshot;
    private final ObjectProperty<Snapshot> pinned = new SimpleObjectProperty<>();
    private final TimelineTrack track = new TimelineTrack();
    private final TrackInput input;
    private final MomentComparison comparison = new MomentComparison(() -> pinned.set(null));
    private final ComboBox<Length> length = Choices.list(List.of(Length.values()), choice -> choice.label);
    private final Label start = whole("", "help");
    private final Label readout = label("", "help", "readout");
    private final Label end = whole("", "help");
    private final Label fault = paragraph("", "caution");
    private final Action compare;
    private final Action export;
    private Background.Job polling = Background.Job.NONE;
    private boolean shown = true;

    /** {@code monitor} holds null while the active page has no canvas. {@code alerts} goes at the end of the row. */
    public Timeline(History history, ObservableValue<Monitor> monitor, Consumer<HistoryKey> onExport, Node alerts) {
        this.history = history;
        this.monitor = monitor;
        historyKey = monitor.flatMap(Monitor::last).map(WatchedTopology::historyKey);
        time = monitor.flatMap(active -> active.cursor().time());
        snapshot = monitor.flatMap(Monitor::snapshot)
                .map(now -> now.filter(seen -> seen.live().isPresent()).orElse(null));
        input = new TrackInput(track, () -> monitor.getValue().cursor());
        input.install();
        compare = new Action("Compare with This Moment", () -> pinned.set(snapshot.getValue()))
                .icon("fth-columns")
                .when(snapshot.map(any -> true));
        export = new Action("Export History as CSV…", () -> onExport.accept(historyKey.getValue()))
                .icon("fth-download")
                .when(historyKey.map(any -> true));
        length.setValue(Length.HOUR);
        length.setAccessibleText("Length of the timeline");
        length.setMinWidth(USE_PREF_SIZE);
        getStyleClass().add("timeline");
        VBox middle = growing(column("middle", track, row("axis", start, growing(readout), end)));
        middle.setMinWidth(0);
        middle.setPrefWidth(0);
        getChildren()
                .addAll(
                        comparison,
                        fault,
                        row("strip", length, middle, compare.iconButton(), export.iconButton(), alerts));
        say(fault, "");
        historyKey.subscribe(now -> {
            Nodes.show(this, now != null);
            pinned.set(null);
            show(Optional.empty());
            read();
        });
        length.valueProperty().subscribe((before, now) -> read());
        time.subscribe((before, now) -> followCursor(now == null));
        snapshot.subscribe((before, now) -> compare());
        pinned.subscribe((before, now) -> compare());
        track.pointed().subscribe((before, now) -> describe());
    }

    /** The timeline does not poll the history while it is hidden. */
    public void setShown(boolean visible) {
        shown = visible;
        read();
    }

    public Menu menu() {
        ObservableValue<Boolean> there = historyKey.map(any -> true);
        ObservableValue<Boolean> inPast = time.map(any -> true);
        Menu menu = new Menu("History");
        Stream.of(
                        new Action("Go to the Timeline", track::requestFocus)
                                .key("Shortcut+Shift+H")
                                .when(there),
                        new Action("Earlier Moment", () -> input.earlier(Duration.ZERO)).when(there),
                        new Action("Later Moment", () -> input.later(Duration.ZERO)).when(inPast),
                        new Action("Previous Mark", input::previousEvent).when(there),
                        new Action("Next Mark", input::nextEvent).when(inPast),
                        new Action(
                                        "Back to Live",
                                        () -> monitor.getValue().cursor().leave())
                                .key("Shortcut+Shift+L")
                                .when(inPast),
                        compare,
                        export)
                .forEach(action -> menu.getItems().add(action.menuItem()));
        return menu;
    }

    private void followCursor(boolean present) {
        HistorySummary summary = track.summary();
        if (present
                || time.getValue().isBefore(summary.from())
                || time.getValue().isAfter(summary.to())) {
            read();
        }
        describe();
    }

    private void read() {
        polling.cancel();
        HistoryKey wanted = historyKey.getValue();
        if (shown && wanted != null) {
            Duration span = length.getValue().span;
            Optional<Instant> around = Optional.ofNullable(time.getValue());
            polling = ViewPoller.start(
                    () -> history.overview(wanted, span, around),
                    POLL_INTERVAL,
                    update -> receive(update, around.isPresent()));
        }
    }

    private void receive(Poller.Update<Optional<HistorySummary>> update, boolean aroundCursor) {
        say(
                fault,
                history.fault()
                        .or(() -> update.failure().map(Throwable::getMessage))
                        .orElse(""));
        if (aroundCursor || time.getValue() == null) {
            show(update.value().flatMap(found -> found));
        }
        if (aroundCursor && update.failure().isEmpty()) {
            polling.cancel();
        }
    }

    private void show(Optional<HistorySummary> summary) {
        track.show(summary.orElse(TimelineTrack.NOTHING));
        start.setText(summary.map(found -> LiveNumbers.clock(found.from())).orElse(""));
        end.setText(summary.map(found -> LiveNumbers.clock(found.to())).orElse(""));
        describe();
    }

    private void describe() {
        Optional<Instant> cursor = Optional.ofNullable(time.getValue());
        track.point(cursor, Optional.ofNullable(pinned.get()).map(MomentComparison::time));
        readout.setText(
                track.summary().points().isEmpty()
                        ? "No history yet"
                        : Optional.ofNullable(track.pointed().getValue())
                                .or(() -> cursor)
                                .map(this::describe)
                                .orElse("Drag along the timeline to look back"));
    }

    private String describe(Instant then) {
        List<HistoryEvent> events = track.eventsNear(then);
        return events.isEmpty()
                ? LiveNumbers.clock(then)
                : events.stream()
                        .map(event -> LiveNumbers.clock(event.at()) + " " + event.sentence())
                        .collect(joining(" · "));
    }

    private void compare() {
        Nodes.show(comparison, pinned.get() != null);
        if (pinned.get() != null) {
            comparison.show(pinned.get(), Objects.requireNonNullElse(snapshot.getValue(), pinned.get()));
        }
        describe();
    }
}
