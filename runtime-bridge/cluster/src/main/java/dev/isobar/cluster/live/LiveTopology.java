package dev.isobar.cluster.live;

import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.reading.Chains;
import dev.isobar.cluster.reading.Counts;
import dev.isobar.cluster.reading.StreamId;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.vitals.Vitals;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A running topology as the canvas shows it. A component or wire that was seen once stays, in the same order.
 *
 * @param reading the latest, as the cluster gave it
 * @param age how old the oldest worker's report is; absent before the first report
 * @param restarts how many times a worker was seen to restart while watching, not counting rebalances
 * @param vitals present while the numbers come from the probe, and not from Storm's own reports
 * @param probeIsNewer whether the probe's reports go unread because their format is that of a newer Isobar
 */
public record LiveTopology(
        TopologyReading reading,
        List<LiveComponent> components,
        List<LiveWire> wires,
        Health health,
        Optional<Duration> age,
        int restarts,
        Optional<Vitals> vitals,
        boolean probeIsNewer) {

    public LiveTopology(
            TopologyReading reading,
            List<LiveComponent> components,
            List<LiveWire> wires,
            Health health,
            Optional<Duration> age,
            int restarts,
            Optional<Vitals> vitals) {
        this(reading, components, wires, health, age, restarts, vitals, false);
    }

    public Verdict verdict() {
        return Verdict.of(
                switch (health) {
                    case UNSCHEDULED -> Verdict.Cause.NO_SLOT;
                    case STARTING -> Verdict.Cause.STARTING;
                    case RUNNING -> Verdict.Cause.PROGRESSING;
                    case SILENT, RESTARTING -> Verdict.Cause.WORKER_DOWN;
                    case CRASH_LOOP -> Verdict.Cause.CRASH_LOOP;
                },
                health.toString());
    }

    LiveTopology withNewerProbe() {
        return new LiveTopology(reading, components, wires, health, age, restarts, vitals, true);
    }

    /**
     * The fused steps that show the counts, rates and latency of their whole chain, because no probe counts each step.
     */
    public Set<String> countedByChain() {
        if (components.stream().noneMatch(step -> step.reading().inputs().containsValue(Counts.UNKNOWN))) {
            return Set.of();
        }
        Chains chains = Chains.of(reading.config());
        return components.stream()
                .map(LiveComponent::id)
                .filter(chains::isFused)
                .collect(Collectors.toUnmodifiableSet());
    }

    public Optional<LiveComponent> component(String id) {
        return components.stream()
                .filter(component -> component.id().equals(id))
                .findFirst();
    }

    public Optional<LiveWire> wire(StreamId from, String to) {
        return wires.stream()
                .filter(live ->
                        live.wire().from().equals(from) && live.wire().to().equals(to))
                .findFirst();
    }
}
