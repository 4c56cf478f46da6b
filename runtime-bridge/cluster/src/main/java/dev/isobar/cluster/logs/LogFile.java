package dev.isobar.cluster.logs;

import dev.isobar.cluster.reading.WorkerSlot;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * A file in a worker's log folder, or a daemon's log, which has no topology and no port.
 *
 * @param name such as {@code worker.log}, {@code worker.log.2.gz} or {@code worker.log.err}
 */
public record LogFile(String topologyId, WorkerSlot worker, String name) {
    static final String CURRENT = "worker.log";
    private static final Pattern WORKER_LOG = Pattern.compile("worker\\.log(\\.\\d+)?(\\.gz)?");

    /** The daemons whose logs Storm UI links to. */
    public enum Daemon {
        NIMBUS,
        SUPERVISOR
    }

    /** The log that a daemon writes to now. */
    public static LogFile of(Daemon daemon, String host) {
        return new LogFile("", new WorkerSlot(host, 0), daemon.name().toLowerCase(Locale.ROOT) + ".log");
    }

    /** The log that a worker writes to now. */
    public static LogFile of(String topologyId, WorkerSlot worker) {
        return new LogFile(topologyId, worker, CURRENT);
    }

    public boolean isDaemonLog() {
        return topologyId.isEmpty();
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

    /** Its path below the cluster's folder of worker logs, or of daemons' logs. */
    public String path() {
        return isDaemonLog() ? name : topologyId + "/" + worker.port() + "/" + name;
    }

    @Override
    public String toString() {
        return (isDaemonLog() ? worker.host() : worker.toString()) + " " + name;
    }
}
