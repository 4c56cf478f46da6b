package dev.isobar.components.probe;

import com.codahale.metrics.Gauge;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Polls the queues of a worker's sleeping bolts, and wakes those that have tuples. Storm wakes no executor, so each would have
 * to poll its own queue, and on an idle machine waking up costs far more than the look.
 */
public final class QueueWatcher {
    /** Storm hands an executor new credentials outside its queue. */
    private static final long LONGEST_SLEEP_NANOS = 500_000_000;

    private static final long LOADED_FOR_NANOS = 1_000_000_000;

    /** One bolt executor. */
    public static final class Sleeper {
        /** The gauges of its queue's parts, once its first task is known. */
        private volatile List<Gauge<?>> queue = List.of();

        private volatile @Nullable Thread asleep;

        /** Sleeps until the executor has tuples, or for some time. Returns false at once if its queue is not known. */
        public boolean sleep() {
            if (queue.isEmpty()) {
                return false;
            }
            asleep = Thread.currentThread();
            LockSupport.parkNanos(LONGEST_SLEEP_NANOS);
            asleep = null;
            return true;
        }

        private void wakeIfDue() {
            Thread thread = asleep;
            for (int i = 0; thread != null && i < queue.size(); i++) {
                if (((Number) queue.get(i).getValue()).intValue() > 0) {
                    LockSupport.unpark(thread);
                }
            }
        }
    }

    private final List<Sleeper> sleepers = new CopyOnWriteArrayList<>();
    private @Nullable Sleeper awaitingTask;
    private volatile long loadedUntil = System.nanoTime();

    QueueWatcher() {}

    /** Call it from a wait strategy's {@code prepare}. Empty where the probe is off. */
    public static Optional<QueueWatcher> ofThisWorker() {
        return ProbeRegistry.onThisThread().map(ProbeRegistry::queues);
    }

    /** Whether the worker has lately sent or taken a bundle. */
    public boolean isLoaded(long nanos) {
        return nanos - loadedUntil < 0;
    }

    void noteBundle() {
        loadedUntil = System.nanoTime() + LOADED_FOR_NANOS;
    }

    /** For the bolt executor that Storm is making. The first call starts the polling. */
    public Sleeper add(long pollNanos) {
        if (sleepers.isEmpty()) {
            Thread thread = new Thread(() -> poll(pollNanos), "isobar-queues");
            thread.setDaemon(true);
            thread.start();
        }
        awaitingTask = new Sleeper();
        sleepers.add(awaitingTask);
        return awaitingTask;
    }

    /** Asks for the gauges of the queue of the executor that Storm is making, if that has a sleeper. It may be an acker. */
    void watch(Supplier<List<Gauge<?>>> queue) {
        if (awaitingTask != null) {
            awaitingTask.queue = queue.get();
            awaitingTask = null;
        }
    }

    private void poll(long nanos) {
        while (true) {
            LockSupport.parkNanos(nanos);
            sleepers.forEach(Sleeper::wakeIfDue);
        }
    }
}
