package dev.isobar.components.probe;

import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One wire, as one executor of its bolt sees it. */
public final class InputMeter {
    final String component;
    final String stream;
    final boolean carriesData;

    private final ComponentMeter owner;
    private final int[] keyFields;
    private final @Nullable Tap tap;
    private final AtomicLong executed = new AtomicLong();
    private final AtomicLong acked = new AtomicLong();
    private final AtomicLong failed = new AtomicLong();
    private final Mean execute = new Mean();
    private final Mean process = new Mean();

    InputMeter(
            ComponentMeter owner,
            String component,
            String stream,
            List<String> fields,
            List<String> groupedBy,
            Taps taps) {
        this.owner = owner;
        this.component = component;
        this.stream = stream;
        carriesData = ComponentMeter.carriesData(stream);
        keyFields = groupedBy.stream().mapToInt(fields::indexOf).toArray();
        tap = carriesData ? taps.on(component, stream, owner.id, fields) : null;
    }

    /** On the executor's thread. Says whether the tap took the tuple, which takes time. */
    public boolean executed(List<?> values) {
        executed.lazySet(executed.getPlain() + 1);
        return tap != null && tap.offer(values);
    }

    /** On the executor's thread, for a tuple that was timed in place of {@code weight} of them. */
    public void timed(List<?> values, long nanos, int weight) {
        execute.add(nanos, weight);
        owner.executing.add(nanos, weight);
        owner.keys.add(keyFields.length == 0 ? null : ValueText.ofKey(values, keyFields), weight);
    }

    /** The time from execute to ack is below 0 where it was not taken. */
    public void acked(long millis) {
        acked.incrementAndGet();
        if (millis >= 0 && carriesData) {
            process.add(TimeUnit.MILLISECONDS.toNanos(millis), 1);
            owner.settling.add(TimeUnit.MILLISECONDS.toNanos(millis), 1);
        }
    }

    void failed() {
        failed.incrementAndGet();
    }

    boolean isTapped() {
        return tap != null && tap.isSampling();
    }

    Map<String, Object> snapshot() {
        return Map.of(
                "component", component,
                "stream", stream,
                "executed", executed.get(),
                "acked", acked.get(),
                "failed", failed.get(),
                "execute", execute.snapshot(),
                "process", process.snapshot());
    }
}
