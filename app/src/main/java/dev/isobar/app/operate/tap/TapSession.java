package dev.isobar.app.operate.tap;

import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.background.ViewPoller;
import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.probe.TappedTuple;
import dev.isobar.cluster.probe.TupleFilter;
import dev.isobar.cluster.probe.WireTap;
import dev.isobar.cluster.reading.StreamId;
import dev.isobar.cluster.reading.WorkerReading;
import dev.isobar.cluster.reading.WorkerSlot;
import dev.isobar.model.Wire;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import javafx.animation.PauseTransition;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The tap on one wire, and the tuples that it has sampled. */
final class TapSession {

    private static final Duration POLL = Duration.ofMillis(500);
    private static final int MOST_ROWS = WireTap.MOST_REMEMBERED;
    private static final int MOST_FOUND = 50;

    enum State {
        NOT_STARTED,
        ON,
        PAUSED,
        TIMED_OUT
    }

    final WatchedTopology watched;
    final Wire.Id wire;
    final ObjectProperty<State> state = new SimpleObjectProperty<>(State.NOT_STARTED);
    final StringProperty failure = new SimpleStringProperty("");
    final ObjectProperty<WireTap.Coverage> coverage = new SimpleObjectProperty<>(WireTap.Coverage.SAMPLES);

    /** Newest first. */
    final ObservableList<TapRow> rows = FXCollections.observableArrayList();

    private final Background background;
    private final WireTap tap;
    private final Queue<TappedTuple> arrived = new ConcurrentLinkedQueue<>();
    private final PauseTransition limit =
            new PauseTransition(javafx.util.Duration.millis((double) WireTap.LONGEST_ON_A_CLUSTER.toMillis()));
    private volatile List<WorkerSlot> workers = List.of();
    private final PauseTransition typing = new PauseTransition(javafx.util.Duration.millis(600));
    private volatile TupleFilter sought = TupleFilter.NONE;
    private Background.Job polls = Background.Job.NONE;

    TapSession(WatchedTopology watched, Wire.Id wire, Background background) {
        this.watched = watched;
        this.wire = wire;
        this.background = background;
        tap = new WireTap(
                watched.connection(),
                watched.topology().id(),
                new StreamId(wire.from(), wire.stream()),
                wire.to(),
                InstantSource.system());
        limit.setOnFinished(event -> stop(State.TIMED_OUT));
    }

    /** Updates the workers to read from, since the bolt's executors can move. */
    void follow(LiveTopology live) {
        workers = live.reading().workers().stream()
                .filter(worker -> worker.tasks().containsKey(wire.to()))
                .map(WorkerReading::worker)
                .toList();
    }

    /** The workers hear of it once the user has stopped typing. */
    void search(TupleFilter filter) {
        typing.setOnFinished(event -> sought = filter);
        typing.playFromStart();
    }

    void start() {
        if (state.get() == State.ON) {
            return;
        }
        state.set(State.ON);
        if (!watched.cluster().isSandbox()) {
            limit.playFromStart();
        }
        polls = ViewPoller.start(
                () -> arrived.size() < MOST_ROWS && arrived.addAll(tap.read(workers, sought)), POLL, update -> {
                    failure.set(update.failure().map(Exception::getMessage).orElse(""));
                    takeArrivals();
                    coverage.set(tap.coverage());
                });
    }

    void pause() {
        stop(State.PAUSED);
    }

    private void stop(State why) {
        if (state.get() == State.ON) {
            state.set(why);
            limit.stop();
            polls.cancel();
            // If this fails, the tap request expires by itself.
            background.run(
                    () -> {
                        tap.stop();
                        return true;
                    },
                    stopped -> {},
                    reason -> {});
        }
    }

    private void takeArrivals() {
        List<TapRow> fresh = new ArrayList<>();
        for (TappedTuple tuple = arrived.poll(); tuple != null; tuple = arrived.poll()) {
            fresh.add(TapRow.of(tuple));
        }
        Collections.reverse(fresh);
        rows.addAll(0, fresh);
        if (rows.size() > MOST_ROWS) {
            // What was searched for goes last.
            List<TapRow> oldest = List.copyOf(rows.subList(MOST_ROWS - MOST_FOUND, rows.size()));
            rows.remove(MOST_ROWS - MOST_FOUND, rows.size());
            rows.addAll(oldest.stream()
                    .filter(row -> sought.matches(row.tuple()))
                    .limit(MOST_FOUND)
                    .toList());
        }
    }
}
