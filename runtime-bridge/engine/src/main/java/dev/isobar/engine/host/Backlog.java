package dev.isobar.engine.host;

import dev.isobar.api.Retries;
import dev.isobar.api.Secrets;
import dev.isobar.components.probe.ExecutorMeter;
import dev.isobar.components.probe.Probe;
import dev.isobar.components.probe.SideThread;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.TupleUtils;
import org.apache.storm.utils.Utils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The tuples that wait for a service, and the thread that works them off. Meanwhile their timeouts are renewed, so a
 * service that is slow or away holds the spouts back and causes no replays.
 */
public final class Backlog {
    private static final Logger LOG = LoggerFactory.getLogger(Backlog.class);
    private static final int MAX_HELD = 100_000;
    private static final int RENEWALS_PER_TIMEOUT = 4;
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(4);

    /** An executor hands tuples over in bursts, and the first of one would otherwise be a batch by itself. */
    private static final long GATHERING_NANOS = 1_000_000;

    /** Takes batches until it fails. It is then started again. */
    public interface Work {
        void run() throws IOException, InterruptedException;
    }

    private final OutputCollector collector;
    private final Secrets secrets;
    private final BlockingQueue<Tuple> waiting = new LinkedBlockingQueue<>(MAX_HELD);
    private final List<Tuple> batch = new CopyOnWriteArrayList<>();
    private final Retries retries = new Retries(LONGEST_PAUSE);
    private final ScheduledExecutorService threads;
    private final Optional<SideThread> meter;
    private volatile List<Tuple> setAside = List.of();

    public Backlog(TopologyContext context, OutputCollector collector, Secrets secrets) {
        this(context, collector, secrets, Probe.of(context));
    }

    /** One that serves only while a task starts has no probe, which would take its thread for where the work is done. */
    @SuppressWarnings("FutureReturnValueIgnored") // The task lasts until stop().
    Backlog(TopologyContext context, OutputCollector collector, Secrets secrets, Optional<ExecutorMeter> probe) {
        this.collector = collector;
        this.secrets = secrets;
        meter = probe.map(executor -> executor.sideThread(waiting::size));
        // Named after the executor's thread, since log lines show their component only by that.
        String name = Thread.currentThread().getName();
        threads = Executors.newScheduledThreadPool(2, work -> new Thread(work, name));
        long renewal = TimeUnit.SECONDS.toMillis(context.maxTopologyMessageTimeout()) / RENEWALS_PER_TIMEOUT;
        threads.scheduleWithFixedDelay(this::renewTimeouts, renewal, renewal, TimeUnit.MILLISECONDS);
    }

    public void start(Work work) {
        threads.execute(() -> repeat(work));
    }

    /** Ticks come wherever the topology's config asks for them, and are no rows. */
    public void add(Tuple tuple) {
        if (TupleUtils.isTick(tuple)) {
            return;
        }
        try {
            waiting.put(tuple);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Waits for tuples. It gives the same ones again until {@link #finishBatch}. */
    public List<Tuple> nextBatch(int most) throws InterruptedException {
        if (batch.isEmpty()) {
            meter.ifPresent(SideThread::rest);
            List<Tuple> taken = new ArrayList<>(List.of(waiting.take()));
            if (waiting.size() < most - 1) {
                LockSupport.parkNanos(GATHERING_NANOS);
            }
            meter.ifPresent(SideThread::resume);
            waiting.drainTo(taken, most - 1);
            batch.addAll(taken);
        }
        return List.copyOf(batch);
    }

    /** The tuples behind the batch, in their order. */
    List<Tuple> waiting() {
        return List.copyOf(waiting);
    }

    /** For a waiting tuple that has been dealt with out of turn. */
    void remove(Tuple tuple) {
        waiting.remove(tuple);
    }

    /** The tuples of finished batches that are not acked yet, in place of those named before. */
    public void setAside(List<Tuple> tuples) {
        setAside = List.copyOf(tuples);
    }

    public void finishBatch() {
        batch.clear();
        retries.succeeded();
    }

    public void stop() {
        threads.shutdownNow();
    }

    private void repeat(Work work) {
        meter.ifPresent(SideThread::resume);
        try {
            while (!threads.isShutdown()) {
                try {
                    work.run();
                } catch (IOException | RuntimeException e) {
                    LOG.debug("Trying again after {}", secrets.conceal(e.toString()));
                    retries.failed(() -> report(e));
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (Error e) {
            // As in an executor's thread. The pool would swallow it, and the held tuples would wait for ever.
            report(e);
            Utils.exitProcess(1, "The thread of a bolt died");
        }
    }

    private void report(Throwable failure) {
        if (threads.isShutdown()) {
            return;
        }
        if (failure instanceof Card.Failure ofCard) {
            ofCard.report(collector, secrets);
        } else {
            collector.reportError(secrets.conceal(failure));
        }
    }

    private void renewTimeouts() {
        setAside.forEach(collector::resetTimeout);
        batch.forEach(collector::resetTimeout);
        waiting.forEach(collector::resetTimeout);
    }
}
