package dev.isobar.cluster.vitals;

import java.time.Duration;

/**
 * How far a source is behind in one partition or file.
 *
 * @param lag from the last acked position to the end of the split
 * @param stuckFor how long the acked position has stood still while there was lag
 */
public record SplitLag(String split, long lag, Unit unit, Duration stuckFor) {
    /** What the lag counts. */
    public enum Unit {
        RECORDS,
        BYTES
    }
}
