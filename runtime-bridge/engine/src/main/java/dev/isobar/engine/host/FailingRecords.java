package dev.isobar.engine.host;

import dev.isobar.components.probe.Probe;
import dev.isobar.components.probe.protocol.TaskProgress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.apache.storm.task.TopologyContext;

/**
 * Tells the probe of a poison record that is not given up on: one that a card fails at each replay while it takes others.
 * When many records fail, the cause is more likely a service or the code, and none is reported.
 */
public final class FailingRecords {
    /** Longer than it takes to make a dead letter of a record that is plainly at fault. */
    private static final long POISON_AFTER_NANOS = TimeUnit.SECONDS.toNanos(12);

    /** A record that has not failed for this long has probably succeeded in another task. */
    private static final long RECENT_NANOS = TimeUnit.SECONDS.toNanos(8);

    /** A shuffle can send a record's replays to other tasks for a while. */
    private static final long FORGOTTEN_NANOS = TimeUnit.SECONDS.toNanos(60);

    private static final int MOST_POISON = 20;
    private static final int MOST_RECORDS = 100;

    /** {@code successes} counts those of other records before the first failure. */
    private record Failures(long first, long last, long successes, boolean amidSuccesses, Supplier<String> reason) {}

    private final LongSupplier nanos;
    private final Map<Long, Failures> records = new HashMap<>();
    private volatile boolean any;
    private long successes;

    FailingRecords(LongSupplier nanos) {
        this.nanos = nanos;
    }

    /** For one card of a task: its own component, or a fused step. */
    public static FailingRecords of(TopologyContext context, String card) {
        FailingRecords failing = new FailingRecords(Environment.of(context)::nanos);
        Probe.of(context).ifPresent(probe -> probe.reportProgress(card, failing::report));
        return failing;
    }

    public void succeeded(RecordId id) {
        if (any) {
            forget(id.hash());
        }
    }

    /** The record has become a dead letter. */
    public synchronized void rejected(RecordId id) {
        records.remove(id.hash());
    }

    private synchronized void forget(long record) {
        successes++;
        records.remove(record);
        any = !records.isEmpty();
    }

    /** {@code reason} is asked only for a report, and must conceal secrets. */
    public synchronized void failed(RecordId id, Supplier<String> reason) {
        long now = nanos.getAsLong();
        Failures before = records.get(id.hash());
        if (before != null) {
            records.put(
                    id.hash(),
                    new Failures(before.first(), now, before.successes(), successes > before.successes(), reason));
        } else if (id.isIdentified() && records.size() < MOST_RECORDS) {
            records.put(id.hash(), new Failures(now, now, successes, false, reason));
            any = true;
        }
    }

    synchronized TaskProgress report() {
        long now = nanos.getAsLong();
        records.values().removeIf(record -> now - record.last() > FORGOTTEN_NANOS);
        any = !records.isEmpty();
        List<Failures> recent = records.values().stream()
                .filter(record -> now - record.last() <= RECENT_NANOS)
                .toList();
        return recent.stream()
                .filter(record -> recent.size() <= MOST_POISON
                        && record.amidSuccesses()
                        && record.last() - record.first() >= POISON_AFTER_NANOS)
                .findFirst()
                .map(record -> TaskProgress.ofPoison(record.reason().get()))
                .orElse(TaskProgress.NONE);
    }
}
