package dev.isobar.app.monitor;

import dev.isobar.app.background.Newest;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.Poller;
import dev.isobar.cluster.live.TopologyWatch;
import java.time.Duration;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** Polls one topology at a time, and offers the newest sight of it on the JavaFX thread. */
public final class Monitor {
    private final ObjectProperty<Optional<Sight>> sight = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Watched> last = new SimpleObjectProperty<>();
    private @Nullable Poller<LiveTopology> poller;
    private boolean paused;

    /** Empty while nothing is watched. */
    public ObservableValue<Optional<Sight>> sight() {
        return sight;
    }

    /** What is watched, or was last; its logs outlast it. Absent before the first. */
    public ObservableValue<Watched> last() {
        return last;
    }

    public void watch(Watched watched, Duration interval) {
        stop();
        last.set(watched);
        sight.set(Optional.of(new Sight(watched, Optional.empty(), Optional.empty())));
        poller = Poller.start(
                new TopologyWatch(watched.cluster(), watched.topology().id())::refresh,
                interval,
                new Newest<>(update -> receive(new Sight(watched, update.value(), update.failure()))));
        setPaused(paused);
    }

    /** A hidden view asks its cluster nothing. */
    public void setPaused(boolean pause) {
        paused = pause;
        if (poller != null && pause) {
            poller.pause();
        } else if (poller != null) {
            poller.resume();
        }
    }

    public void stop() {
        if (poller != null) {
            poller.close();
            poller = null;
        }
        sight.set(Optional.empty());
    }

    private void receive(Sight next) {
        if (poller != null && next.watched().equals(last.get())) {
            sight.set(Optional.of(next));
        }
    }
}
