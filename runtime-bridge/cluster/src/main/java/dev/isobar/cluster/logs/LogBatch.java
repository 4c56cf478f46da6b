package dev.isobar.cluster.logs;

import dev.isobar.cluster.failure.ClusterException;
import java.util.List;

/**
 * Entries of several workers' logs, merged by time.
 *
 * @param more for a search, older matches were left out; for a follower, it has not caught up yet
 * @param failures one for each log that could not be read
 */
public record LogBatch(List<LogEntry> entries, boolean more, List<ClusterException> failures) {}
