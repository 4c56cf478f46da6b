package dev.isobar.engine.host;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.Secrets;
import dev.isobar.components.probe.ExecutorMeter;
import dev.isobar.components.probe.Probe;
import dev.isobar.components.probe.SideThread;
import dev.isobar.engine.deployment.StateException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.TupleUtils;
import org.jspecify.annotations.Nullable;

/**
 * The tuples that wait for a service, and the loop that works them off. Meanwhile their timeouts are renewed, so a service
 * that is slow or away holds the spouts back and causes no replays.
 */
public final class Backlog {
    public static final int MAX_HELD = 100_000;

    private static final int RENEWALS_PER_TIMEOUT = 4;
    private static final long LONGEST_GATHERING_MILLIS = 300;
    private static final Duration REST = Duration.ofSeconds(1);

    private final OutputCollector collector;
    private final Secrets secrets;
    private final Environment environment;
    private final BlockingQueue<Tuple> waiting = new LinkedBlockingQueue<>(MAX_HELD);
    private final Optional<SideThread> meter;
    private final long renewalNanos;
    private final Environment.Loop renewals;
    private Environment.@Nullable Loop worker;
    private long renewedAt;
    private long takenAt;
    private long lastBatchMillis;
    private volatile List<Tuple> batch = List.of();
    private volatile List<Tuple> setAside = List.of();

    public Backlog(TopologyContext context, OutputCollector collector, Secrets secrets) {
        this(context, collector, secrets, Probe.of(context));
    }

    /** One that serves only while a task starts has no probe, which would take its thread for where the work is done. */
    Backlog(TopologyContext context, OutputCollector collector, Secrets secrets, Optional<ExecutorMeter> probe) {
        this.collector = collector;
        this.secrets = secrets;
        this.environment = Environment.of(context);
        this.meter = probe.map(executor -> executor.sideThread(waiting::size));
        this.renewalNanos = TimeUnit.SECONDS.toNanos(context.maxTopologyMessageTimeout()) / RENEWALS_PER_TIMEOUT;
        this.renewedAt = environment.nanos();
        this.renewals = environment.start(this::renewTimeouts, Duration.ofNanos(renewalNanos / 4), this::report);
    }

    /** A {@link StateException} ends the worker. */
    public void start(Environment.Work work) {
        meter.ifPresent(SideThread::resume);
        worker = environment.start(
                () -> {
                    try {
                        return work.step();
                    } catch (StateException e) {
                        throw e.fatal();
                    }
                },
                REST,
                this::report);
    }

    /** Ticks come wherever the topology's config asks for them, and are no rows. */
    public void add(Tuple tuple) {
        if (TupleUtils.isTick(tuple)) {
            return;
        }
        try {
            waiting.put(tuple);
            requireNonNull(worker).wake();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** The tuples that are waiting, which may be none. It gives the same ones again until {@link #finishBatch}. */
    public List<Tuple> nextBatch(int most) {
        if (batch.isEmpty()) {
            meter.ifPresent(SideThread::rest);
            if (!waiting.isEmpty()) {
                if (waiting.size() < most) {
                    // Tuples come in bursts, and the first of one would be a batch by itself. That costs more after a
                    // slow one.
                    environment.gather(Math.max(1, Math.min(LONGEST_GATHERING_MILLIS, lastBatchMillis / 20)));
                }
                meter.ifPresent(SideThread::resume);
                List<Tuple> taken = new ArrayList<>();
                waiting.drainTo(taken, most);
                batch = Collections.unmodifiableList(taken);
                takenAt = environment.nanos();
            }
        }
        return batch;
    }

    /** The tuples behind the batch, in their order. */
    public List<Tuple> waiting() {
        return List.copyOf(waiting);
    }

    /** For a waiting tuple that has been dealt with out of turn. */
    public void remove(Tuple tuple) {
        waiting.remove(tuple);
    }

    /** The tuples of finished batches that are not acked yet, in place of those named before. */
    public void setAside(List<Tuple> tuples) {
        setAside = List.copyOf(tuples);
    }

    public void finishBatch() {
        if (!batch.isEmpty()) {
            long took = TimeUnit.NANOSECONDS.toMillis(environment.nanos() - takenAt);
            // Batches of marks alone take no time, and must not hide that the last commit was slow.
            lastBatchMillis = batch.stream().anyMatch(tuple -> Streams.carriesRows(tuple.getSourceStreamId()))
                    ? took
                    : lastBatchMillis;
        }
        batch = List.of();
    }

    public void stop() {
        renewals.stop();
        if (worker != null) {
            worker.stop();
        }
    }

    private void report(Throwable failure) {
        if (failure instanceof HostedCard.Failure ofCard) {
            ofCard.report(collector, secrets);
        } else {
            collector.reportError(secrets.conceal(StateException.unwrap(failure)));
        }
    }

    private boolean renewTimeouts() {
        if (environment.nanos() - renewedAt >= renewalNanos) {
            renewedAt = environment.nanos();
            waiting.forEach(collector::resetTimeout);
            batch.forEach(collector::resetTimeout);
            setAside.forEach(collector::resetTimeout);
        }
        return false;
    }
}
