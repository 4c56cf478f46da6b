package dev.isobar.cluster.live;

import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.reading.Chains;
import dev.isobar.cluster.reading.Counts;
import dev.isobar.cluster.reading.Rates;
import dev.isobar.cluster.reading.StreamId;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.vitals.Vitals;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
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
        Verdict verdict,
        Optional<Duration> age,
        int restarts,
        Optional<Vitals> vitals,
        boolean probeIsNewer) {

    public LiveTopology(
            TopologyReading reading,
            List<LiveComponent> components,
            List<LiveWire> wires,
            Verdict verdict,
            Optional<Duration> age,
            int restarts,
            Optional<Vitals> vitals) {
        this(reading, components, wires, verdict, age, restarts, vitals, false);
    }

    /** Whether every assigned worker has reported, and none has died lately. */
    public boolean workersAreUp() {
        return !verdict.cause().isOfWorkers()
                && !reading.workers().isEmpty()
                && reading.workers().stream().allMatch(worker -> worker.uptime().isPresent());
    }

    /** What is left of these numbers once no newer ones come: the counts, with their age, and no rates. */
    public LiveTopology outdated(Verdict why, Instant now) {
        return withoutRates().agedBy(Duration.between(reading.takenAt(), now)).with(why);
    }

    LiveTopology withoutRates() {
        return new LiveTopology(
                reading,
                components.stream()
                        .map(one -> new LiveComponent(one.reading(), Rates.UNKNOWN, Map.of(), Map.of(), one.recent()))
                        .toList(),
                wires.stream()
                        .map(one -> new LiveWire(one.wire(), one.count(), OptionalDouble.empty(), one.bundled()))
                        .toList(),
                verdict,
                age,
                restarts,
                vitals.map(any -> new Vitals(Map.of(), List.of())),
                probeIsNewer);
    }

    /** The same numbers, as they stand a while after they were read. */
    LiveTopology agedBy(Duration span) {
        return new LiveTopology(
                new TopologyReading(
                        reading.summary(),
                        reading.takenAt().plus(span),
                        reading.config(),
                        reading.components(),
                        reading.wires(),
                        reading.workers()),
                components,
                wires,
                verdict,
                age.map(span::plus),
                restarts,
                vitals,
                probeIsNewer);
    }

    LiveTopology with(Verdict judged) {
        return new LiveTopology(reading, components, wires, judged, age, restarts, vitals, probeIsNewer);
    }

    LiveTopology withNewerProbe() {
        return new LiveTopology(reading, components, wires, verdict, age, restarts, vitals, true);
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

    /** Whether any of its components is {@link LiveComponent#bundled()}. */
    public boolean bundled() {
        return components.stream().anyMatch(LiveComponent::bundled);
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
