package dev.isobar.cluster.logs;

import dev.isobar.cluster.failure.ClusterException;

/** The newest entries of all of a topology's workers, by time and within a bound. For one thread at a time. */
public final class MergedLog {
    private static final int BACKLOG_BYTES = 128 << 10;
    private static final int MOST_ENTRIES = 5_000;
    private static final int MOST_CHARACTERS = 2 << 20;

    private final LogFollower follower;
    private final LogFilter filter;
    private final LogMerger kept = new LogMerger(MOST_ENTRIES, MOST_CHARACTERS);

    /** Only what passes the filter takes up room. */
    public MergedLog(Logs logs, String topologyId, LogFilter filter) {
        this.follower = logs.follow(topologyId, BACKLOG_BYTES);
        this.filter = filter;
    }

    /** Reads new entries, and returns all retained ones. */
    public LogBatch poll() throws ClusterException {
        LogBatch batch = follower.poll();
        batch.entries().stream().filter(filter::matches).forEach(kept::add);
        return new LogBatch(kept.entries(), batch.more(), batch.failures());
    }
}
