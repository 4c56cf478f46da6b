package dev.isobar.cluster.reading;

import dev.isobar.components.probe.protocol.Rejection;
import java.time.Instant;
import java.util.Optional;

/**
 * An error that a component reported. Storm keeps it for as long as the topology runs, so look at its time.
 *
 * @param time to the second
 */
public record ReportedError(Instant time, String stackTrace, Optional<WorkerSlot> worker) {

    /** The first line: the exception's class and message. */
    public String headline() {
        return stackTrace.lines().findFirst().orElse("");
    }

    /** Empty unless the error reports a rejected record. */
    public Optional<Rejection> rejection() {
        return Rejection.in(stackTrace);
    }
}
