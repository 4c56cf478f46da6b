package dev.isobar.cluster.reading;

import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A worker that Nimbus has assigned to the topology.
 *
 * @param uptime at its last report; absent before the first
 * @param tasks how many tasks of each component it runs
 */
public record WorkerReading(WorkerSlot worker, Optional<Duration> uptime, Map<String, Integer> tasks) {

    public WorkerReading {
        tasks = Collections.unmodifiableMap(new TreeMap<>(tasks));
    }
}
