package dev.isobar.engine.host;

import dev.isobar.components.probe.protocol.TaskProgress;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Tells the probe of a source's outage for as long as it lasts. Storm is told only of its start. */
final class OutageMeter {
    /** A reconnection or a change of leader is over sooner. */
    private static final long LASTING_NANOS = TimeUnit.SECONDS.toNanos(10);

    private record Outage(String failure, long since) {}

    private final LongSupplier nanos;
    private volatile @Nullable Outage outage;

    OutageMeter(LongSupplier nanos) {
        this.nanos = nanos;
    }

    void began(String failure) {
        Outage earlier = outage;
        outage = new Outage(failure, earlier == null ? nanos.getAsLong() : earlier.since());
    }

    void ended() {
        // A volatile write for each record would cost more than this read.
        if (outage != null) {
            outage = null;
        }
    }

    TaskProgress report() {
        Outage now = outage;
        return now == null || nanos.getAsLong() - now.since() < LASTING_NANOS
                ? TaskProgress.NONE
                : TaskProgress.ofOutage(now.failure());
    }
}
