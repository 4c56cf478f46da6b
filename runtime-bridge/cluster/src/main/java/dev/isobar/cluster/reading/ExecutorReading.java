package dev.isobar.cluster.reading;

import java.time.Duration;
import java.util.Optional;

/**
 * One executor's last report.
 *
 * @param uptime the executor's uptime at that report, so it changes only with a new report; absent before the first
 * @param counts from Storm these include tick tuples, and through Storm UI control tuples too
 */
public record ExecutorReading(
        int firstTask, int lastTask, WorkerSlot worker, Optional<Duration> uptime, Counts counts) {

    /** Its tasks, as Storm writes them: {@code [3-4]}. */
    public String id() {
        return "[" + firstTask + "-" + lastTask + "]";
    }
}
