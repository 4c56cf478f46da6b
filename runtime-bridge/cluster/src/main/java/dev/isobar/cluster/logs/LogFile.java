package dev.isobar.cluster.logs;

import dev.isobar.cluster.reading.WorkerSlot;
import java.util.regex.Pattern;

/**
 * A file in a worker's log folder.
 *
 * @param name such as {@code worker.log}, {@code worker.log.2.gz} or {@code worker.log.err}
 */
public record LogFile(String topologyId, WorkerSlot worker, String name) {
    static final String CURRENT = "worker.log";
    private static final Pattern WORKER_LOG = Pattern.compile("worker\\.log(\\.\\d+)?(\\.gz)?");

    /** The log that a worker writes to now. */
    public static LogFile of(String topologyId, WorkerSlot worker) {
        return new LogFile(topologyId, worker, CURRENT);
    }

    /** Whether this is {@code worker.log} or a rotated part of it, rather than standard error, metrics or the like. */
    public boolean isWorkerLog() {
        return WORKER_LOG.matcher(name).matches();
    }

    /** Whether it is what the worker logged or printed, rather than its metrics or sampled tuples. */
    boolean isSearchable() {
        return name.startsWith(CURRENT) && !name.startsWith(CURRENT + ".metrics");
    }

    /** Whether it is a rotated, compressed part. Offsets and sizes are those of its text. */
    public boolean isCompressed() {
        return name.endsWith(".gz");
    }

    /** Its path below the cluster's folder of worker logs. */
    public String path() {
        return topologyId + "/" + worker.port() + "/" + name;
    }

    @Override
    public String toString() {
        return worker + " " + name;
    }
}
