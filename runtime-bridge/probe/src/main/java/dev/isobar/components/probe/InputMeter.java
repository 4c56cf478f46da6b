package dev.isobar.components.probe;

import dev.isobar.components.probe.protocol.ProbeReport;
import dev.isobar.components.probe.protocol.StreamNames;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One wire, as one executor of its bolt sees it. */
final class InputMeter {

    final boolean carriesData;

    private final ComponentMeter owner;
    private final ComponentMeter.Source drawn;
    private final int[] keyFields;
    private final @Nullable Tap tap;
    private final Counter executed = new Counter();

    /** Those that were executed and acked at one stroke. */
    private final Counter passed = new Counter();

    private final Counter acked = new Counter();
    private final Counter failed = new Counter();
    private final Mean execute = new Mean();
    private final Mean process = new Mean();

    InputMeter(
            ComponentMeter owner,
            ComponentMeter.Source source,
            ComponentMeter.Source drawn,
            List<String> fields,
            List<String> groupedBy,
            Taps taps) {
        this.owner = owner;

        this.drawn = drawn;
        carriesData = StreamNames.carriesData(source.stream());
        keyFields = groupedBy.stream()
                .mapToInt(fields::indexOf)
                .filter(at -> at >= 0)
                .toArray();
        tap = carriesData ? taps.on(drawn.component(), drawn.stream(), owner.id, fields) : null;
    }

    /** On the executor's thread. Says whether the tap took the tuple, which takes time. */
    boolean executed(List<?> values) {
        executed.increment();
        return tap != null && tap.offer(values);
    }

    /** For a fused wire, which a task's own thread may cross too, and where nothing is left to ack. */
    void passed(List<?> values) {
        passed.increment();
        if (tap != null) {
            boolean unused = tap.offer(values);
        }
    }

    /** For a tuple that was timed in place of {@code weight} of them. */
    void timed(List<?> values, long nanos, int weight) {
        execute.add(nanos, weight);
        owner.executing.add(nanos, weight);
        owner.keys.add(keyFields.length == 0 ? null : ValueText.ofKey(values, keyFields), weight);
    }

    /** The time from execute to ack is below 0 where it was not taken. */
    void acked(long nanos) {
        acked.increment();
        if (nanos >= 0 && carriesData) {
            process.add(nanos, 1);
            owner.settling.add(nanos, 1);
        }
    }

    void failed() {
        failed.increment();
    }

    boolean isTapped() {
        return tap != null && tap.isSampling();
    }

    ProbeReport.Input snapshot() {
        long both = passed.get();
        return new ProbeReport.Input(
                drawn.component(),
                drawn.stream(),
                executed.get() + both,
                acked.get() + both,
                failed.get(),
                execute.snapshot(),
                process.snapshot());
    }
}
