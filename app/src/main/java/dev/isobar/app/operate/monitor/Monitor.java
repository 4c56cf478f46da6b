package dev.isobar.app.operate.monitor;

import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.background.LatestValue;
import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.NoSuchTopologyException;
import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.Recording;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.Poller;
import dev.isobar.cluster.live.TopologyWatch;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import javafx.animation.PauseTransition;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** Polls and records one topology at a time, and publishes its newest {@link Snapshot} on the JavaFX thread. */
public final class Monitor {
    /** The probe writes once a second, so its numbers are shown before they are 2 s old. */
    public static final Duration POLL_INTERVAL = Duration.ofMillis(500);

    /** Storm's own pages cost a cluster far more than the probe's files. */
    public static final Duration STORM_INTERVAL = Duration.ofSeconds(2);
    /** With no answer for this long, as while a poll hangs or the view is hidden, the rates are no longer shown. */
    private static final Duration STALE = Duration.ofSeconds(10);

    private final ObjectProperty<Optional<Snapshot>> snapshot = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<Snapshot>> shown = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<WatchedTopology> last = new SimpleObjectProperty<>();
    private final ObjectProperty<LiveTopology> present = new SimpleObjectProperty<>();
    private final ObjectProperty<TimeSpan> span = new SimpleObjectProperty<>(TimeSpan.NOW);
    private final StringProperty note = new SimpleStringProperty("");
    private final BooleanProperty paused = new SimpleBooleanProperty();
    private final PauseTransition expiry = new PauseTransition(javafx.util.Duration.seconds(1));
    private final Background background;
    private final History history;
    private final HistoryCursor cursor;
    private final ChartData chartData;
    private Optional<Recording> recording = Optional.empty();
    private Instant answeredAt = Instant.EPOCH;
    private Background.Job search = Background.Job.NONE;
    private volatile TimeSpan wanted = TimeSpan.NOW;
    private @Nullable Poller<Answer> poller;

    private record Answer(LiveTopology live, TimeSpan span, LiveTopology present) {}

    public Monitor(History history, Background background) {
        this.history = history;
        this.background = background;
        expiry.setOnFinished(event -> expire());
        cursor = new HistoryCursor(history, background, last, note::set);
        chartData = new ChartData(history, background, shown, span);
        cursor.snapshot().subscribe(then -> shown.set(then.or(snapshot::get)));
        snapshot.subscribe(now -> shown.set(cursor.snapshot().getValue().or(() -> now)));
        span.subscribe(chosen -> {
            wanted = chosen;
            refresh();
        });
    }

    /**
     * What the view shows: a moment of the past where the user has picked one, and otherwise {@link #liveSnapshot()}.
     */
    public ObservableValue<Optional<Snapshot>> snapshot() {
        return shown;
    }

    /** The current snapshot, even while the timeline is in the past. Empty while nothing is watched. */
    public ObservableValue<Optional<Snapshot>> liveSnapshot() {
        return snapshot;
    }

    /** The topology with its present rates, whatever the span. Absent before the first answer, and once it is gone. */
    public ObservableValue<LiveTopology> present() {
        return present;
    }

    /** The numbers of {@link #snapshot()}, if it has any. */
    public Optional<LiveTopology> shownTopology() {
        return shown.get().flatMap(Snapshot::live);
    }

    public HistoryCursor cursor() {
        return cursor;
    }

    ChartData chartData() {
        return chartData;
    }

    /** The run that the view is about, which in the past may be an earlier one. */
    WatchedTopology inView() {
        return shown.get().map(Snapshot::watched).orElseGet(last::get);
    }

    /**
     * The topology that is or was last watched, whose logs can still be read after it ends. Null before the first
     * watch.
     */
    public ObservableValue<WatchedTopology> last() {
        return last;
    }

    /**
     * The span that the user has chosen. Until the next poll, {@link Snapshot#span} may still be the previous choice.
     */
    public ObjectProperty<TimeSpan> span() {
        return span;
    }

    /** What an operation on the topology is doing or has done; empty for nothing. */
    public StringProperty note() {
        return note;
    }

    ObservableValue<Boolean> paused() {
        return paused;
    }

    /** Starts polling. For a cluster that is known only from history, shows the last stored moment instead. */
    public void watch(WatchedTopology watched) {
        stop();
        last.set(watched);
        cursor.leave();
        if (watched.cluster().isHistoryOnly()) {
            return;
        }
        recording = Optional.of(history.record(watched.historyKey()));
        snapshot.set(Optional.of(new Snapshot(watched, Optional.empty(), Optional.empty(), wanted)));
        poller = Poller.start(
                new Reader(watched, recording.get()),
                POLL_INTERVAL,
                new LatestValue<>(update -> receive(watched, update)));
        setPaused(paused.get());
    }

    /** Pauses polling, for a view that is hidden. */
    public void setPaused(boolean pause) {
        paused.set(pause);
        if (poller != null && pause) {
            poller.pause();
        }
        refresh();
    }

    /** Polls now, unless the monitor is paused. */
    public void refresh() {
        if (poller != null && !paused.get()) {
            poller.resume();
            expire();
        }
    }

    /** The present verdict, while the view is shown and has one. */
    public ObservableValue<Verdict> verdict() {
        return paused.flatMap(hidden -> hidden
                ? null
                : snapshot.map(now -> now.flatMap(Snapshot::verdict).orElse(null)));
    }

    private void expire() {
        Instant now = Instant.now();
        Verdict stale = Verdict.of(Verdict.Cause.STALE, "Waiting for the cluster's answer.");
        snapshot.get()
                .filter(old -> old.live().isPresent() && now.isAfter(answeredAt.plus(STALE)))
                .map(old -> new Snapshot(
                        old.watched(), old.live().map(live -> live.outdated(stale, now)), old.failure(), old.span()))
                .ifPresent(aged -> snapshot.set(Optional.of(aged)));
        if (poller != null && !paused.get()) {
            expiry.playFromStart();
        }
    }

    public void stop() {
        if (poller != null) {
            poller.close();
            poller = null;
        }
        expiry.stop();
        search.cancel();
        recording.ifPresent(Recording::close);
        recording = Optional.empty();
        note.set("");
        present.set(null);
        snapshot.set(Optional.empty());
    }

    private void receive(WatchedTopology watched, Poller.Update<Answer> update) {
        if (poller != null && watched.equals(last.get())) {
            Optional<Answer> answer = update.value();
            Snapshot next = new Snapshot(
                    watched,
                    answer.map(Answer::live)
                            .map(live -> update.failure()
                                    .map(failure -> live.outdated(Verdict.of(failure), Instant.now()))
                                    .orElse(live)),
                    update.failure(),
                    answer.map(Answer::span).orElse(wanted));
            answeredAt = update.failure().isEmpty() ? Instant.now() : answeredAt;
            snapshot.set(Optional.of(next));
            present.set(
                    answer.filter(any -> !next.isGone()).map(Answer::present).orElse(null));
            if (next.isGone() && poller != null && watched.equals(last.get())) {
                followRedeploy(watched);
            }
        }
    }

    /** Goes on with the next run of the same name, if there is one by now. A failure waits for the next poll. */
    private void followRedeploy(WatchedTopology gone) {
        search.cancel();
        search = background.run(
                () -> gone.connection().topologies().stream()
                        .filter(run -> run.name().equals(gone.topology().name())
                                && !run.id().equals(gone.topology().id()))
                        .findFirst(),
                successor -> successor.ifPresent(run -> {
                    watch(new WatchedTopology(gone.cluster(), run));
                    note.set("It has been redeployed. This is the new run, " + run.id() + ".");
                }),
                failure -> {});
    }

    /**
     * One poll, which is also recorded. It starts a new {@link TopologyWatch} when the cluster's profile has changed.
     */
    private final class Reader implements Poller.Question<Answer> {
        private final WatchedTopology watched;
        private final Recording recording;
        private Cluster cluster;
        private TopologyWatch watch;

        Reader(WatchedTopology watched, Recording recording) {
            this.watched = watched;
            this.recording = recording;
            cluster = watched.connection();
            watch = newWatch();
        }

        private TopologyWatch newWatch() {
            return new TopologyWatch(
                    cluster, watched.topology().id(), watched.cluster().isSandbox() ? Duration.ZERO : STORM_INTERVAL);
        }

        @Override
        public Answer ask() throws ClusterException {
            Cluster now = watched.cluster().connect();
            if (!now.equals(cluster)) {
                cluster = now;
                watch = newWatch();
            }
            TimeSpan asked = wanted;
            try {
                LiveTopology live = watch.refresh();
                recording.see(live);
                return new Answer(asked.read(watch, live), asked, live);
            } catch (NoSuchTopologyException gone) {
                recording.gone(Instant.now());
                throw gone;
            }
        }
    }
}
