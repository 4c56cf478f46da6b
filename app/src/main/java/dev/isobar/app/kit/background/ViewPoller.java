package dev.isobar.app.kit.background;

import dev.isobar.cluster.live.Poller;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Polls a cluster for a view. */
public final class ViewPoller {
    private ViewPoller() {}

    /** Hands each update to the JavaFX thread. Cancel the job from that thread. */
    public static <T> Background.Job start(
            Poller.Question<T> question, Duration interval, Consumer<Poller.Update<T>> receiver) {
        AtomicBoolean wanted = new AtomicBoolean(true);
        Poller<T> poller = Poller.start(question, interval, new LatestValue<>(update -> {
            if (wanted.get()) {
                receiver.accept(update);
            }
        }));
        return () -> {
            wanted.set(false);
            poller.close();
        };
    }
}
