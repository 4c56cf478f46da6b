package dev.isobar.cluster.live;

import static java.util.Objects.requireNonNull;

import dev.isobar.cluster.live.LiveComponent.Sample;
import dev.isobar.cluster.probe.ProbedComponent;
import dev.isobar.cluster.probe.ProbedTopology;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.Counts;
import dev.isobar.cluster.reading.Rates;
import dev.isobar.cluster.reading.StreamId;
import dev.isobar.cluster.reading.WireReading;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/** Lays the probe's numbers over Storm's, and keeps their recent rates. */
final class ProbeTracker {
    private final Map<String, Deque<Sample>> recent = new HashMap<>();
    private final PollGaps gaps = new PollGaps();
    private Optional<Duration> sampledUptime = Optional.empty();

    LiveTopology over(LiveTopology storm, ProbedTopology probed) {
        // One worker sets the pace, so that there is a sample a second however many workers there are.
        Optional<Duration> uptime = probed.reading().workers().get(0).uptime();
        boolean reported = !uptime.equals(sampledUptime);
        sampledUptime = uptime;
        Instant now = probed.reading().takenAt();
        Duration gap = gaps.before(now);
        if (!gap.isZero()) {
            recent.values()
                    .forEach(samples ->
                            Sample.add(samples, new Sample(now.minus(gap.dividedBy(2)), Rates.UNKNOWN), true));
        }

        List<LiveComponent> cards = new ArrayList<>();
        Map<String, Inputs> inputs = new HashMap<>();
        for (ComponentReading reading : probed.reading().components()) {
            ProbedComponent component = requireNonNull(probed.components().get(reading.id()));
            Rates rates = component.rates();
            Deque<Sample> samples = recent.computeIfAbsent(reading.id(), unused -> new ArrayDeque<>());
            Sample.add(samples, new Sample(probed.reading().takenAt(), rates), reported);
            cards.add(new LiveComponent(
                    reading, rates, component.outputRates(), component.executorRates(), List.copyOf(samples)));
            inputs.put(reading.id(), new Inputs(reading.inputs(), component.inputRates()));
        }
        return new LiveTopology(
                probed.reading(),
                List.copyOf(cards),
                storm.wires().stream()
                        .map(live ->
                                requireNonNull(inputs.get(live.wire().to())).on(live.wire()))
                        .toList(),
                storm.verdict(),
                Optional.of(probed.age()),
                storm.restarts(),
                Optional.of(probed.vitals()));
    }

    void forgetSamples() {
        recent.clear();
    }

    private record Inputs(Map<StreamId, Counts> counts, Optional<Map<StreamId, Double>> rates) {
        LiveWire on(WireReading wire) {
            return new LiveWire(
                    wire,
                    OptionalLong.of(counts.getOrDefault(wire.from(), Counts.UNKNOWN)
                            .executed()
                            .orElse(0)),
                    rates.map(known -> OptionalDouble.of(known.getOrDefault(wire.from(), 0.0)))
                            .orElse(OptionalDouble.empty()),
                    false);
        }
    }
}
