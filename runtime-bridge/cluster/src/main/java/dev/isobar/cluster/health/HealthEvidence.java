package dev.isobar.cluster.health;

import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.Rates;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.vitals.ComponentProgress;
import dev.isobar.cluster.vitals.ComponentVitals;
import dev.isobar.cluster.vitals.Vitals;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What one look at a topology has shown.
 *
 * @param now by this machine's clock
 * @param clusterTime the same moment by the cluster's clock, which errors are stamped with
 * @param reading with the probe's counts where {@code vitals} is present
 * @param rates by component
 * @param age of the oldest report that the counts come from
 * @param sinceRebalance how long ago a rebalance was last seen under way
 * @param probeFault why a worker's probe is not heard, though nothing says that the worker is dead
 */
public record HealthEvidence(
        Instant now,
        Instant clusterTime,
        TopologyReading reading,
        Map<String, Rates> rates,
        Duration age,
        Optional<Vitals> vitals,
        List<WorkerEvidence> workers,
        Optional<Duration> sinceRebalance,
        Optional<String> probeFault) {

    /** How long after a rebalance was seen its workers may still be restarting for it, some more than once. */
    public static final Duration REBALANCE_SPAN = Duration.ofSeconds(45);

    Stream<ComponentReading> components(ComponentKind kind) {
        return reading.components().stream().filter(component -> component.kind() == kind);
    }

    Rates rates(ComponentReading component) {
        return rates.getOrDefault(component.id(), Rates.UNKNOWN);
    }

    Optional<ComponentVitals> vitals(ComponentReading component) {
        return vitals.flatMap(all -> all.component(component.id()));
    }

    ComponentProgress progress(ComponentReading component) {
        return vitals(component).map(ComponentVitals::progress).orElse(ComponentProgress.NONE);
    }

    Duration since(ReportedError error) {
        return Duration.between(error.time(), clusterTime);
    }

    boolean rebalancedWithin(Duration span) {
        return sinceRebalance.filter(since -> since.compareTo(span) < 0).isPresent();
    }

    boolean restartedWithin(Duration span) {
        return workers.stream()
                .flatMap(worker -> worker.restarts().stream())
                .anyMatch(at -> now.isBefore(at.plus(span)));
    }
}
