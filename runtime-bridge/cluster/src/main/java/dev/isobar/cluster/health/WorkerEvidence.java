package dev.isobar.cluster.health;

import dev.isobar.cluster.reading.WorkerSlot;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * What is known of one assigned worker, from the probe or from Storm.
 *
 * @param span its uptime at its last report if it is up, and otherwise how long it has been seen to give no report
 * @param restarts when its last two restarts were seen, oldest first; those of a rebalance are left out
 * @param seenAlive whether a report to Storm has arrived during the watch. The one that was there before can be a dead worker's
 */
public record WorkerEvidence(
        WorkerSlot worker, Presence presence, Duration span, List<Instant> restarts, boolean seenAlive) {

    /** Whether a worker reports. */
    public enum Presence {
        UP,
        /** Its present process has yet to report. */
        UNREPORTED,
        /** Its reports have stopped, although the way to them is open. */
        SILENT
    }
}
