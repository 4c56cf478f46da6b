package dev.isobar.app.monitor;

import dev.isobar.app.background.Background;
import dev.isobar.app.background.Newest;
import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.NoSuchTopologyException;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.Recording;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.Poller;
import dev.isobar.cluster.live.TopologyWatch;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** Polls and records one topology at a time, and offers the newest sight of it on the JavaFX thread. */
public final class Monitor {
    /** The probe writes once a second, so its numbers are shown before they are 2 s old. */
    public static final Duration POLL_INTERVAL = Duration.ofMillis(500);

    /** Storm's own pages cost a cluster far more than the probe's files. */
    public static final Duration STORM_INTERVAL = Duration.ofSeconds(2);

    private final ObjectProperty<Optional<Sight>> sight = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<Sight>> shown = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Watched> last = new SimpleObjectProperty<>();
    private final ObjectProperty<LiveTopology> present = new SimpleObjectProperty<>();
    private final ObjectProperty<Span> span = new SimpleObjectProperty<>(Span.NOW);
    private final StringProperty note = new SimpleStringProperty("");
    private final BooleanProperty paused = new SimpleBooleanProperty();
    private final History history;
    private final Past past;
    private final Trends trends;
    private Optional<Recording> recording = Optional.empty();
    private volatile Span wanted = Span.NOW;
    private @Nullable Poller<Answer> poller;

    private record Answer(LiveTopology live, Span span, LiveTopology present) {}

    public Monitor(History history, Background background) {
        this.history = history;
        past = new Past(history, background, last, note::set);
        trends = new Trends(history, background, shown, span);
        past.sight().subscribe(then -> shown.set(then.or(sight::get)));
        sight.subscribe(now -> shown.set(past.sight().getValue().or(() -> now)));
        span.subscribe(chosen -> {
            wanted = chosen;
            refresh();
        });
    }

    /** What the view shows: a moment of the past where the user has picked one, and otherwise {@link #liveSight()}. */
    public ObservableValue<Optional<Sight>> sight() {
        return shown;
    }

    /** The present, wherever the timeline is. Empty while nothing is watched. */
    public ObservableValue<Optional<Sight>> liveSight() {
        return sight;
    }

    /** The topology with its present rates, whatever the span. Absent before the first answer, and once it is gone. */
    public ObservableValue<LiveTopology> present() {
        return present;
    }

    public Past past() {
        return past;
    }

    Trends trends() {
        return trends;
    }

    /** The run that the view is about, which in the past may be an earlier one. */
    Watched inView() {
        return shown.get().map(Sight::watched).orElseGet(last::get);
    }

    /** What is watched, or was last; its logs outlast it. Absent before the first. */
    public ObservableValue<Watched> last() {
        return last;
    }

    /** What the user has asked for. A sight has the span of its own numbers. */
    public ObjectProperty<Span> span() {
        return span;
    }

    /** What an operation on the topology is doing or has done; empty for nothing. */
    public StringProperty note() {
        return note;
    }

    ObservableValue<Boolean> paused() {
        return paused;
    }

    /** On a cluster that is only remembered, it shows the end of the history and asks nothing. */
    public void watch(Watched watched) {
        stop();
        last.set(watched);
        past.leave();
        if (watched.site().isRemembered()) {
            return;
        }
        recording = Optional.of(history.record(watched.subject()));
        sight.set(Optional.of(new Sight(watched, Optional.empty(), Optional.empty(), wanted)));
        poller = Poller.start(
                new Reader(watched, recording.get()),
                POLL_INTERVAL,
                new Newest<>(update -> receive(
                        new Sight(
                                watched,
                                update.value().map(Answer::live),
                                update.failure(),
                                update.value().map(Answer::span).orElse(wanted)),
                        update.value().map(Answer::present))));
        setPaused(paused.get());
    }

    /** A hidden view asks its cluster nothing. */
    public void setPaused(boolean pause) {
        paused.set(pause);
        if (poller != null && pause) {
            poller.pause();
        }
        refresh();
    }

    /** Asks now, unless it is paused. */
    public void refresh() {
        if (poller != null && !paused.get()) {
            poller.resume();
        }
    }

    public void stop() {
        if (poller != null) {
            poller.close();
            poller = null;
        }
        recording.ifPresent(Recording::close);
        recording = Optional.empty();
        note.set("");
        present.set(null);
        sight.set(Optional.empty());
    }

    private void receive(Sight next, Optional<LiveTopology> now) {
        if (poller != null && next.watched().equals(last.get())) {
            sight.set(Optional.of(next));
            present.set(now.filter(live -> !next.isGone()).orElse(null));
        }
    }

    /** Starts afresh when the cluster's profile has changed. */
    private final class Reader implements Poller.Question<Answer> {
        private final Watched watched;
        private final Recording record;
        private Cluster cluster;
        private TopologyWatch watch;

        Reader(Watched watched, Recording record) {
            this.watched = watched;
            this.record = record;
            cluster = watched.cluster();
            watch = newWatch();
        }

        private TopologyWatch newWatch() {
            return new TopologyWatch(
                    cluster, watched.topology().id(), watched.site().isSandbox() ? Duration.ZERO : STORM_INTERVAL);
        }

        @Override
        public Answer ask() throws ClusterException {
            Cluster now = watched.site().connect();
            if (!now.equals(cluster)) {
                cluster = now;
                watch = newWatch();
            }
            Span asked = wanted;
            try {
                LiveTopology live = watch.refresh();
                record.see(live);
                return new Answer(asked.read(watch, live), asked, live);
            } catch (NoSuchTopologyException gone) {
                record.gone(Instant.now());
                throw gone;
            }
        }
    }
}
