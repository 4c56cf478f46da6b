package dev.isobar.cluster.reading;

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
}
