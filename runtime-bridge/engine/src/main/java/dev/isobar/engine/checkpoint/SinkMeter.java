package dev.isobar.engine.checkpoint;

import dev.isobar.components.probe.protocol.TaskProgress;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Whether a sink task is writing. The probe's thread works that out, since the sink's own may be stuck in a write. */
final class SinkMeter {
    private final LongSupplier waiting;
    private final LongSupplier nanos;
    private volatile boolean committed;
    private volatile @Nullable String failure;

    // Only the probe's thread uses these.
    private boolean wasWaiting;
    private long waitingSince;

    SinkMeter(LongSupplier waiting, LongSupplier nanos) {
        this.waiting = waiting;
        this.nanos = nanos;
    }

    /** A batch is done. One with no rows shows that the service can be reached, but is no progress. */
    void wrote(int rows) {
        failure = null;
        if (rows > 0) {
            committed = true;
        }
    }

    void failed(String reason) {
        failure = reason;
    }

    TaskProgress report() {
        long rows = waiting.getAsLong();
        long now = nanos.getAsLong();
        if (committed || !wasWaiting || rows == 0) {
            committed = false;
            waitingSince = now;
        }
        wasWaiting = rows > 0;
        return TaskProgress.of(new TaskProgress.Sink(rows, TimeUnit.NANOSECONDS.toMillis(now - waitingSince), failure));
    }
}
