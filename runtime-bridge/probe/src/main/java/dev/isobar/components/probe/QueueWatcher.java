package dev.isobar.components.probe;

import com.codahale.metrics.Gauge;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Polls the queues of a worker's sleeping bolts, and wakes those that have tuples. Storm wakes no executor, so each would have
 * to poll its own queue, and on an idle machine waking up costs far more than the look.
 */
public final class QueueWatcher {
    /** Storm hands an executor new credentials outside its queue. */
    private static final long LONGEST_SLEEP_NANOS = 500_000_000;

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

        void watch(List<Gauge<?>> gauges) {
            queue = gauges;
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

    QueueWatcher() {}

    /** For the bolt executor that Storm is making, so call it from a wait strategy's {@code prepare}. Empty where the probe is off. */
    public static Optional<Sleeper> ofNewExecutor(long pollNanos) {
        return ProbeRegistry.onThisThread().map(registry -> registry.forSleeper(pollNanos));
    }

    /** The first call starts the polling. */
    Sleeper add(long pollNanos) {
        if (sleepers.isEmpty()) {
            Thread thread = new Thread(() -> poll(pollNanos), "isobar-queues");
            thread.setDaemon(true);
            thread.start();
        }
        Sleeper sleeper = new Sleeper();
        sleepers.add(sleeper);
        return sleeper;
    }

    private void poll(long nanos) {
        while (true) {
            LockSupport.parkNanos(nanos);
            sleepers.forEach(Sleeper::wakeIfDue);
        }
    }
}
