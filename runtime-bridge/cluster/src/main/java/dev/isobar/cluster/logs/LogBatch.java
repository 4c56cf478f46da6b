package dev.isobar.cluster.logs;

import dev.isobar.cluster.failure.ClusterException;
import java.util.List;

/**
 * Entries of several workers' logs, merged by time.
 *
 * @param more of a search, that older matches were left out; of a follower, that it has not caught up yet
 * @param failures of the logs that could not be read; the others were
 */
public record LogBatch(List<LogEntry> entries, boolean more, List<ClusterException> failures) {}
