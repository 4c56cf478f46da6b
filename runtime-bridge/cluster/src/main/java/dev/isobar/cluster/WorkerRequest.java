package dev.isobar.cluster;

/** What a supervisor can be asked to do to one of its workers. */
public enum WorkerRequest {
    /** Writes the stacks of its threads to a new file in its log folder. */
    THREAD_DUMP,
    /** Kills its process at once, after which the supervisor starts another. */
    RESTART
}
