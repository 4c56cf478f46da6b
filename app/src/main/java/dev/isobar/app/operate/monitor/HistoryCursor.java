package dev.isobar.app.operate.monitor;

import dev.isobar.app.kit.background.Background;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.cluster.live.LiveTopology;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The moment of history that a view shows in place of the present, if any. Use it only on the JavaFX thread. */
public final class HistoryCursor {
    private final History history;
    private final Background background;
    private final ObservableValue<WatchedTopology> watched;
    private final Consumer<String> onFailure;
    private final ObjectProperty<Optional<Snapshot>> snapshot = new SimpleObjectProperty<>(Optional.empty());
    private final ObservableValue<Instant> time = snapshot.map(shown ->
            shown.flatMap(Snapshot::live).map(live -> live.reading().takenAt()).orElse(null));
    private Optional<Background.Job> reading = Optional.empty();
    private Optional<Callable<Optional<LiveTopology>>> next = Optional.empty();

    HistoryCursor(
            History history,
            Background background,
            ObservableValue<WatchedTopology> watched,
            Consumer<String> onFailure) {
        this.history = history;
        this.background = background;
        this.watched = watched;
        this.onFailure = onFailure;
    }

    /** Absent while the view shows the present. */
    public ObservableValue<Instant> time() {
        return time;
    }

    /** Shows the last moment up to then. */
    public void goUpTo(Instant then) {
        HistoryKey historyKey = watched.getValue().historyKey();
        ask(() -> history.upTo(historyKey, then));
    }

    /** Shows the first moment from then on. */
    public void goFrom(Instant then) {
        HistoryKey historyKey = watched.getValue().historyKey();
        ask(() -> history.from(historyKey, then));
    }

    /** Goes back to the present or, where there is nothing but history, to its end. */
    public void leave() {
        if (watched.getValue() != null && watched.getValue().cluster().isHistoryOnly()) {
            goUpTo(History.END_OF_TIME);
            return;
        }
        reading.ifPresent(Background.Job::cancel);
        reading = Optional.empty();
        next = Optional.empty();
        snapshot.set(Optional.empty());
    }

    ObservableValue<Optional<Snapshot>> snapshot() {
        return snapshot;
    }

    /** A drag asks faster than the disk answers, so only the newest request is queued. */
    private void ask(Callable<Optional<LiveTopology>> question) {
        next = Optional.of(question);
        if (reading.isEmpty()) {
            readNext();
        }
    }

    private void readNext() {
        reading = next.map(question -> background.run(
                question,
                moment -> {
                    readNext();
                    moment.ifPresent(this::show);
                },
                failure -> {
                    readNext();
                    onFailure.accept(failure);
                }));
        next = Optional.empty();
    }

    private void show(LiveTopology moment) {
        WatchedTopology then = new WatchedTopology(
                watched.getValue().cluster(), moment.reading().summary());
        snapshot.set(Optional.of(new Snapshot(
                then.is(watched.getValue()) ? watched.getValue() : then,
                Optional.of(moment),
                Optional.empty(),
                TimeSpan.NOW,
                true)));
    }
}
