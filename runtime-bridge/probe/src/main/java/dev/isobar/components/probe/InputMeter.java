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

    /** The tuples of a fused wire, each of which counts as both executed and acked. */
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

    /** Call on the executor's thread. Returns whether the tap sampled the tuple, which takes time. */
    boolean executed(List<?> values) {
        executed.add(1);
        return tap != null && tap.offer(values);
    }

    /** The same for the records of a bundle. */
    void executed(BundledRecords bundle) {
        executed.add(bundle.size());
        for (int i = 0; tap != null && tap.hasQuota() && i < bundle.size(); i++) {
            boolean unused = tap.offer(bundle.values(i), bundle.id(i));
        }
    }

    /** Counts a tuple on a fused wire, which has no separate ack. A task's own thread may call this too. */
    void passed(List<?> values, TracedId id) {
        passed.add(1);
        if (tap != null) {
            boolean unused = tap.offer(values, id);
        }
    }

    /** Records the execute latency of a sampled tuple that represents {@code weight} tuples. */
    void timed(List<?> values, long nanos, int weight) {
        execute.add(nanos, weight);
        owner.executing.add(nanos, weight);
        owner.keys.add(keyFields.length == 0 ? null : SampleText.ofKey(values, keyFields), weight);
    }

    /** {@code nanos} is the process latency, or negative for a tuple that was not timed. */
    void acked(int records, long nanos) {
        acked.add(records);
        if (nanos >= 0 && carriesData) {
            process.add(nanos, records);
            owner.untilAck.add(nanos, records);
        }
    }

    void failed(int records) {
        failed.add(records);
    }

    boolean isTapped() {
        return tap != null && tap.isSampling();
    }

    ProbeReport.Input snapshot() {
        long fused = passed.get();
        return new ProbeReport.Input(
                drawn.component(),
                drawn.stream(),
                executed.get() + fused,
                acked.get() + fused,
                failed.get(),
                execute.snapshot(),
                process.snapshot());
    }
}
