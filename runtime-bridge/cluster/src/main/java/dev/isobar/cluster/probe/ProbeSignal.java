package dev.isobar.cluster.probe;

import java.time.Duration;

/**
 * What one worker's probe says of the worker's life.
 *
 * @param silence how long it had written nothing at the last read that worked
 * @param uptime the worker's, at its last report
 */
public record ProbeSignal(State state, Duration silence, Duration uptime) {

    /** Whether reports come, and where they stop. */
    public enum State {
        HEARD,
        /** There is one report, which is either old or from a machine whose clock is wrong. */
        UNDATED,
        /** The log viewer answers, and has nothing new. */
        STOPPED,
        /** The log viewer answers, and has never had a report. */
        ABSENT,
        /** The log viewer does not answer, or not with a report, which says nothing of the worker. */
        UNREADABLE
    }
}
