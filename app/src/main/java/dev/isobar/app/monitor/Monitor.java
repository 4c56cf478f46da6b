package dev.isobar.app.monitor;

import dev.isobar.app.background.Newest;
import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.Poller;
import dev.isobar.cluster.live.TopologyWatch;
import java.time.Duration;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** Polls one topology at a time, and offers the newest sight of it on the JavaFX thread. */
public final class Monitor {
    private static final Duration POLL_INTERVAL = Duration.ofSeconds(2);
    private static final Duration SANDBOX_INTERVAL = Duration.ofMillis(500);

    private final ObjectProperty<Optional<Sight>> sight = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Watched> last = new SimpleObjectProperty<>();
    private final ObjectProperty<Span> span = new SimpleObjectProperty<>(Span.NOW);
    private final StringProperty note = new SimpleStringProperty("");
    private final BooleanProperty paused = new SimpleBooleanProperty();
    private volatile Span wanted = Span.NOW;
    private @Nullable Poller<Answer> poller;

    private record Answer(LiveTopology live, Span span) {}

    public Monitor() {
        span.subscribe(chosen -> {
            wanted = chosen;
            refresh();
        });
    }

    /** Empty while nothing is watched. */
    public ObservableValue<Optional<Sight>> sight() {
        return sight;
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

    public void watch(Watched watched) {
        stop();
        last.set(watched);
        sight.set(Optional.of(new Sight(watched, Optional.empty(), Optional.empty(), wanted)));
        poller = Poller.start(
                new Reader(watched),
                watched.site().isSandbox() ? SANDBOX_INTERVAL : POLL_INTERVAL,
                new Newest<>(update -> receive(new Sight(
                        watched,
                        update.value().map(Answer::live),
                        update.failure(),
                        update.value().map(Answer::span).orElse(wanted)))));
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
        note.set("");
        sight.set(Optional.empty());
    }

    private void receive(Sight next) {
        if (poller != null && next.watched().equals(last.get())) {
            sight.set(Optional.of(next));
        }
    }

    /** Starts afresh when the cluster's profile has changed. */
    private final class Reader implements Poller.Question<Answer> {
        private final Watched watched;
        private Cluster cluster;
        private TopologyWatch watch;

        Reader(Watched watched) {
            this.watched = watched;
            cluster = watched.cluster();
            watch = new TopologyWatch(cluster, watched.topology().id());
        }

        @Override
        public Answer ask() throws ClusterException {
            Cluster now = watched.site().connect();
            if (!now.equals(cluster)) {
                cluster = now;
                watch = new TopologyWatch(now, watched.topology().id());
            }
            Span asked = wanted;
            return new Answer(asked.read(watch), asked);
        }
    }
}
