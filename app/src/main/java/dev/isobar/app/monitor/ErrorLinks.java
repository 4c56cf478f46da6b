package dev.isobar.app.monitor;

import dev.isobar.cluster.reading.ReportedError;

/** Where a reported error leads. */
@FunctionalInterface
public interface ErrorLinks {
    /** Shows the log of the worker that reported it, at its entry. */
    void openLog(Watched watched, ReportedError error);
}
