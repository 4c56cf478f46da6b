package dev.isobar.cluster.probe;

import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.vitals.Vitals;
import java.time.Duration;
import java.util.Map;

/**
 * A topology with a probe report from every worker.
 *
 * @param reading Storm's reading, with the probe's counts and uptimes
 * @param age the age of the oldest report
 */
public record ProbedTopology(
        TopologyReading reading, Map<String, ProbedComponent> components, Vitals vitals, Duration age) {
    static final Duration FRESH = Duration.ofSeconds(3);
    static final Duration SILENT = Duration.ofSeconds(10);

    /** Whether every worker has just reported. */
    public boolean isFresh() {
        return age.compareTo(FRESH) < 0;
    }

    /** Whether a worker's reports have stopped. */
    public boolean isSilent() {
        return age.compareTo(SILENT) >= 0;
    }
}
