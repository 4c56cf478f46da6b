package dev.isobar.components.probe;

import dev.isobar.components.probe.protocol.ProbeReport;
import dev.isobar.components.probe.protocol.StreamNames;
import java.util.concurrent.atomic.AtomicLong;

/** One stream, as one executor of the component that emits it sees it. */
public final class OutputMeter {
    final String stream;

    private final ComponentMeter owner;
    private final boolean carriesData;
    private final Counter emitted = new Counter();

    /** Transfers minus emits. With one subscriber it stays 0, which saves an atomic operation for each tuple. */
    private final AtomicLong extraTransfers = new AtomicLong();

    private final Counter acked = new Counter();
    private final Counter failed = new Counter();
    private final Mean complete = new Mean();

    OutputMeter(ComponentMeter owner, String stream) {
        this.owner = owner;
        this.stream = stream;
        carriesData = StreamNames.carriesData(stream);
    }

    /** {@code copies} is the number of tasks that one record went to. */
    public void emitted(int copies) {
        emitted(1, copies);
    }

    /** {@code copies} is the sum for all the records. */
    void emitted(int records, int copies) {
        emitted.add(records);
        if (copies != records) {
            extraTransfers.addAndGet(copies - records);
        }
    }

    void completed(int records, long nanos, int weight) {
        acked.add(records);
        if (weight > 0 && carriesData) {
            complete.add(nanos, weight);
            owner.untilAck.add(nanos, weight);
        }
    }

    void failed(int records) {
        failed.add(records);
    }

    ProbeReport.Output snapshot() {
        long count = emitted.get();
        return new ProbeReport.Output(
                stream,
                count,
                Math.max(0, count + extraTransfers.get()),
                acked.get(),
                failed.get(),
                complete.snapshot());
    }
}
