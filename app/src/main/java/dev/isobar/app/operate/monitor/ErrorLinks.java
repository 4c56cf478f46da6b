package dev.isobar.app.operate.monitor;

import dev.isobar.cluster.logs.LogFile;
import dev.isobar.cluster.reading.ReportedError;

/** Opens the log or the source code behind a reported error. */
public interface ErrorLinks {
    /** Shows the log of the worker that reported it, at its entry. */
    void openLog(WatchedTopology watched, ReportedError error);

    /** Stops showing the errors that the component has reported so far. */
    void acknowledge(Monitor monitor, String component);

    /** Shows the end of a file in a worker's log folder. */
    void openFile(WatchedTopology watched, LogFile file);

    /** Shows the dead letters of a card of the active topology. */
    void openDeadLetters(WatchedTopology watched, String card);

    /** Shows a frame's line of source, if an open project has it. */
    void openSource(WatchedTopology watched, TraceFrame frame);
}
