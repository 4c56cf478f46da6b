package dev.isobar.engine.host;

import dev.isobar.api.Retries;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.WeakHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.utils.ConfigUtils;
import org.apache.storm.utils.Utils;

/** The {@link Environment} of a real worker. */
record WorkerEnvironment(TopologyContext context) implements Environment {
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(4);

    /** The rest of the heap is for tuples in flight, and for a checkpoint while it is loaded. */
    private static final double HEAP_FOR_STATE = 0.4;

    /**
     * The bytes of state that each task holds. Static, because the budget is a share of the JVM's heap, which all tasks
     * draw on: in local mode, even those of different workers. Weak keys drop the tasks that have ended.
     */
    private static final Map<TopologyContext, Long> HELD = Collections.synchronizedMap(new WeakHashMap<>());

    @Override
    public long millis() {
        return System.currentTimeMillis();
    }

    @Override
    public long nanos() {
        return System.nanoTime();
    }

    @Override
    public long random() {
        UUID random = UUID.randomUUID();
        return random.getMostSignificantBits() ^ random.getLeastSignificantBits();
    }

    /** What the other tasks have left, but at least a quarter of an equal share, so that one large state cannot starve the rest. */
    @Override
    public long stateBudget(long held) {
        HELD.put(context, held);
        long all = (long) ((double) Runtime.getRuntime().maxMemory() * HEAP_FOR_STATE);
        synchronized (HELD) {
            long others = HELD.values().stream().mapToLong(Long::longValue).sum() - held;
            return Math.max(all - others, all / (4L * HELD.size()));
        }
    }

    @Override
    public Path workerFolder() {
        return Path.of(
                // Only a supervisor sets the property, so local mode lacks it.
                Objects.requireNonNullElseGet(
                        System.getProperty("workers.artifacts"),
                        () -> ConfigUtils.workerArtifactsRoot(context.getConf())),
                context.getStormId(),
                context.getThisWorkerPort().toString());
    }

    @Override
    public void gather(long millis) {
        // Not parkNanos, which the next tuple's wake() would end.
        try {
            Thread.sleep(millis);
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public Loop start(Work work, Duration idlePause, Consumer<Throwable> report) {
        ThreadLoop loop = new ThreadLoop(work, idlePause, report);
        loop.thread.start();
        return loop;
    }

    private static final class ThreadLoop implements Loop {
        private final Work work;
        private final Duration idlePause;
        private final Consumer<Throwable> report;

        // Has the executor thread's name, because log lines show their component only by the thread name.
        private final Thread thread =
                new Thread(this::repeat, Thread.currentThread().getName());

        private volatile boolean woken;
        private volatile boolean stopped;

        ThreadLoop(Work work, Duration idlePause, Consumer<Throwable> report) {
            this.work = work;
            this.idlePause = idlePause;
            this.report = report;
            thread.setDaemon(true);
        }

        private void repeat() {
            Retries retries = new Retries(LONGEST_PAUSE);
            try {
                while (!stopped) {
                    try {
                        woken = false;
                        if (!work.step() && !woken) {
                            LockSupport.parkNanos(idlePause.toNanos());
                        }
                        retries.succeeded();
                    } catch (IOException | RuntimeException e) {
                        retries.failed(() -> {
                            if (!stopped) {
                                report.accept(e);
                            }
                        });
                    }
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            } catch (Error e) {
                // End the worker, as Storm does when an executor dies. Otherwise the held tuples would wait for ever.
                report.accept(e);
                Utils.exitProcess(1, "The thread of a task died");
            }
        }

        @Override
        public void wake() {
            if (!woken) {
                woken = true;
                LockSupport.unpark(thread);
            }
        }

        @Override
        public void stop() {
            stopped = true;
            thread.interrupt();
        }
    }
}
