package dev.isobar.cluster.vitals;

import java.time.Duration;
import java.util.Optional;

/**
 * Whether a sink is writing.
 *
 * @param waiting the rows that it has taken and not yet committed
 * @param stalledFor the longest that one of its tasks has had rows waiting with no commit
 * @param failure why its last write failed, until one succeeds
 */
public record SinkVitals(long waiting, Duration stalledFor, Optional<String> failure) {}
