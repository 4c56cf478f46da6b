package dev.isobar.cluster.live;

import dev.isobar.cluster.failure.ClusterException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Polls a cluster on a thread of its own, and backs off after each failure. To watch a topology: {@code
 * Poller.start(new TopologyWatch(cluster, id)::refresh, interval, listener)}.
 */
public final class Poller<T> implements AutoCloseable {
    private static final Duration LONGEST_BACK_OFF = Duration.ofSeconds(30);

    /** The request that each poll makes. */
    @FunctionalInterface
    public interface Question<T> {
        T ask() throws ClusterException;
    }

    /**
     * The outcome of one poll.
     *
     * @param value the newest answer; after a failure, the last good one
     * @param failure why this poll failed, if it did
     * @param next how long until the next poll
     */
    public record Update<T>(Optional<T> value, Optional<ClusterException> failure, Duration next) {}

    private final Question<T> question;
    private final Duration interval;
    private final Consumer<Update<T>> listener;
    private final Semaphore wakeUps = new Semaphore(0);
    private final Thread thread = new Thread(this::run, "isobar-poller");
    private volatile boolean paused;
    private volatile boolean closed;

    private Poller(Question<T> question, Duration interval, Consumer<Update<T>> listener) {
        this.question = question;
        this.interval = interval;
        this.listener = listener;
    }

    /** Polls at once, then {@code interval} after each answer. The listener runs on the poller's thread; nothing queues. */
    public static <T> Poller<T> start(Question<T> question, Duration interval, Consumer<Update<T>> listener) {
        Poller<T> poller = new Poller<>(question, interval, listener);
        poller.thread.setDaemon(true);
        poller.thread.start();
        return poller;
    }

    /** Makes no more requests until {@link #resume()}, as for a hidden view. */
    public void pause() {
        paused = true;
    }

    /** Polls now, whether paused, waiting or backing off. */
    public void resume() {
        paused = false;
        wakeUps.release();
    }

    /** Stops without waiting. The answer to a request still under way is dropped. */
    @Override
    public void close() {
        closed = true;
        thread.interrupt();
    }

    private void run() {
        Update<T> update = new Update<>(Optional.empty(), Optional.empty(), interval);
        try {
            while (!closed) {
                if (paused) {
                    wakeUps.acquire();
                    continue;
                }
                wakeUps.drainPermits();
                update = poll(update);
                if (!closed) {
                    listener.accept(update);
                }
                if (wakeUps.tryAcquire(update.next().toMillis(), TimeUnit.MILLISECONDS)) {
                    update = new Update<>(update.value(), update.failure(), interval);
                }
            }
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        }
    }

    private Update<T> poll(Update<T> last) {
        try {
            return new Update<>(Optional.of(question.ask()), Optional.empty(), interval);
        } catch (ClusterException failure) {
            return failed(last, failure);
        } catch (RuntimeException unexpected) {
            return failed(
                    last, new ClusterException("The cluster's answer could not be used: " + unexpected, unexpected));
        }
    }

    private Update<T> failed(Update<T> last, ClusterException failure) {
        Duration ceiling = Collections.max(List.of(LONGEST_BACK_OFF, interval));
        Duration next = Collections.min(List.of(last.next().multipliedBy(2), ceiling));
        return new Update<>(last.value(), Optional.of(failure), next);
    }
}
