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
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.TupleUtils;
import org.jspecify.annotations.Nullable;

/**
 * A bolt's queue of tuples that wait for a service, and the background loop that processes them. Their timeouts are renewed
 * while they wait, so a slow or unavailable service holds the spouts back and causes no replays.
 */
public final class Backlog {
    public static final int MAX_HELD = 100_000;

    private static final int RENEWALS_PER_TIMEOUT = 4;
    private static final long MAX_LINGER_MILLIS = 300;

    /** Bundles come only under load, when a larger batch saves more than the wait costs. */
    public static final long LINGER_UNDER_LOAD_MILLIS = 8;

    private static final Duration IDLE_PAUSE = Duration.ofSeconds(1);

    private final OutputCollector collector;
    private final Secrets secrets;
    private final Environment environment;
    private final BlockingQueue<Tuple> waiting = new LinkedBlockingQueue<>(MAX_HELD);
    private final AtomicInteger waitingWeight = new AtomicInteger();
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

    /**
     * Pass no probe for a backlog that is used only at start-up, or the probe would measure its thread in place of the
     * executor's.
     */
    Backlog(TopologyContext context, OutputCollector collector, Secrets secrets, Optional<ExecutorMeter> probe) {
        this.collector = collector;
        this.secrets = secrets;
        this.environment = Environment.of(context);
        this.meter = probe.map(executor -> executor.sideThread(waitingWeight::get));
        this.renewalNanos = TimeUnit.SECONDS.toNanos(context.maxTopologyMessageTimeout()) / RENEWALS_PER_TIMEOUT;
        this.renewedAt = environment.nanos();
        this.renewals = environment.start(this::renewTimeouts, Duration.ofNanos(renewalNanos / 4), this::report);
    }

    /** Starts the loop. A {@link StateException} from the work ends the worker. */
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
                IDLE_PAUSE,
                this::report);
    }

    /** Queues a tuple, blocking while the backlog is full. Drops tick tuples. */
    public void add(Tuple tuple) {
        if (TupleUtils.isTick(tuple)) {
            return;
        }
        try {
            waitingWeight.addAndGet(weight(tuple));
            waiting.put(tuple);
            requireNonNull(worker).wake();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Takes waiting tuples with up to {@code most} records in all, or a single larger one, or none. Returns the same batch again until {@link #finishBatch}. */
    public List<Tuple> nextBatch(int most) {
        return nextBatch(most, LINGER_UNDER_LOAD_MILLIS);
    }

    /** The same, for a card that can wait longer or less long for more bundles. */
    public List<Tuple> nextBatch(int most, long lingerUnderLoadMillis) {
        if (batch.isEmpty()) {
            meter.ifPresent(SideThread::pause);
            if (!waiting.isEmpty()) {
                if (waitingWeight.get() < most) {
                    // Tuples come in bursts, so linger to keep the first from forming a batch
                    // alone. Linger longer when batches are slow.
                    long least = Streams.isBundle(waiting.element()) ? lingerUnderLoadMillis : 1;
                    environment.gather(Math.max(least, Math.min(MAX_LINGER_MILLIS, lastBatchMillis / 20)));
                }
                meter.ifPresent(SideThread::resume);
                List<Tuple> taken = new ArrayList<>();
                int weight = 0;
                for (Tuple next;
                        (next = waiting.peek()) != null && (taken.isEmpty() || weight + weight(next) <= most); ) {
                    weight += weight(next);
                    taken.add(waiting.remove());
                }
                waitingWeight.addAndGet(-weight);
                batch = Collections.unmodifiableList(taken);
                takenAt = environment.nanos();
            }
        }
        return batch;
    }

    /** A signal counts as one record. */
    private static int weight(Tuple tuple) {
        return Streams.isBundle(tuple) ? Streams.recordsIn(tuple) : 1;
    }

    /** The tuples behind the batch, in their order. */
    public List<Tuple> waiting() {
        return List.copyOf(waiting);
    }

    /** How many rows are in the batch or behind it. Any thread may ask. */
    public long rows() {
        return Stream.concat(batch.stream(), waiting.stream())
                .mapToLong(Streams::recordsIn)
                .sum();
    }

    /** Removes a waiting tuple that has been handled out of turn. */
    public void remove(Tuple tuple) {
        if (waiting.remove(tuple)) {
            waitingWeight.addAndGet(-weight(tuple));
        }
    }

    /** Sets the tuples of finished batches that are still unacked, so that their timeouts are renewed too. */
    public void setAside(List<Tuple> tuples) {
        setAside = List.copyOf(tuples);
    }

    public void finishBatch() {
        if (!batch.isEmpty()) {
            long took = TimeUnit.NANOSECONDS.toMillis(environment.nanos() - takenAt);
            // Batches of only marks are quick, and must not hide that the last commit was slow.
            lastBatchMillis = batch.stream().anyMatch(tuple -> Streams.recordsIn(tuple) > 0) ? took : lastBatchMillis;
        }
        batch = List.of();
    }

    /** Has the loop run now, although no tuple has come. */
    public void wake() {
        if (worker != null) {
            worker.wake();
        }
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
