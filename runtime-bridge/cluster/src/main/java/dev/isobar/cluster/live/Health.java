package dev.isobar.cluster.live;

/** How a topology's workers are doing, which Nimbus's status does not say. */
public enum Health {
    /** No worker is assigned, as when the cluster has no free slot. */
    UNSCHEDULED,
    /** A worker has yet to make its first report. */
    STARTING,
    RUNNING,
    /** A worker's reports have stopped; it may have died. */
    SILENT,
    /** A worker died and its successor has yet to report. */
    RESTARTING,
    /** One worker has been restarted at least twice in ten minutes, whether or not it ever reported. */
    CRASH_LOOP
}
