package dev.isobar.cluster.logs;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.UnreachableException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Follows the logs of all of a topology's workers, across rotation, and picks up new workers. For one thread at a time,
 * as in {@code Poller.start(follower::poll, ...)}.
 */
public final class LogFollower {
    private static final int LOGS_PER_POLL = 16;
    private static final int POLLS_PER_LISTING = 5;

    private final Logs logs;
    private final LogSource source;
    private final String topologyId;
    private final int backlogBytes;
    private final Set<LogFile> known = new HashSet<>();
    private final Deque<FollowedLog> roundRobin = new ArrayDeque<>();
    private final Set<FollowedLog> unread = new HashSet<>();
    private final Set<FollowedLog> failing = new HashSet<>();
    private long polls;

    LogFollower(Logs logs, LogSource source, String topologyId, int backlogBytes) {
        this.logs = logs;
        this.source = source;
        this.topologyId = topologyId;
        this.backlogBytes = Math.min(backlogBytes, FollowedLog.PAGE_BYTES);
    }

    /** The entries that are new since the last call, a bounded number of them. Filter them with {@link LogFilter}. */
    public LogBatch poll() throws ClusterException {
        if (polls % POLLS_PER_LISTING == 0 || roundRobin.isEmpty()) {
            for (LogFile file : logs.list(topologyId)) {
                if (file.name().equals(LogFile.CURRENT) && known.add(file)) {
                    FollowedLog log = new FollowedLog(logs, source, file, polls == 0 ? backlogBytes : 0);
                    roundRobin.addFirst(log);
                    unread.add(log);
                }
            }
        }
        polls++;
        LogMerger merger = new LogMerger(Integer.MAX_VALUE);
        List<ClusterException> failures = new ArrayList<>();
        for (int i = 0; i < Math.min(LOGS_PER_POLL, roundRobin.size()); i++) {
            FollowedLog log = roundRobin.removeFirst();
            roundRobin.addLast(log);
            unread.remove(log);
            try {
                log.readMore(merger::add);
                failing.remove(log);
            } catch (ClusterException e) {
                // A read takes several requests. A rotation between them fails it once, and the next read follows.
                if (!failing.add(log) || e instanceof UnreachableException) {
                    failures.add(e);
                }
            }
        }
        return new LogBatch(
                merger.entries(),
                !unread.isEmpty() || roundRobin.stream().anyMatch(FollowedLog::isBehind),
                List.copyOf(failures));
    }
}
