package dev.isobar.cluster.live;

import static java.util.Objects.requireNonNull;

import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.Counts;
import dev.isobar.cluster.reading.ExecutorReading;
import dev.isobar.cluster.reading.TimeWindow;
import dev.isobar.cluster.reading.TopologyReading;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Shows a topology over one of Storm's time windows: its counts there, and their means in place of the present rates. */
final class TimeWindowView {
    private TimeWindowView() {}

    /** The verdict, errors and the recent samples stay those of the present. */
    static LiveTopology over(LiveTopology now, TopologyReading counted, TimeWindow window) {
        Map<String, ComponentTracker> trackers = new HashMap<>();
        List<LiveComponent> components = new ArrayList<>();
        for (LiveComponent present : now.components()) {
            ComponentReading reading =
                    counted.component(present.id()).orElseGet(() -> new ComponentTracker(present.reading()).missing());
            // The mean is the rate between an all-zero report at the window's start and the latest report.
            ComponentTracker tracker = new ComponentTracker(atStart(reading));
            UnaryOperator<ExecutorReading> inWindow =
                    executor -> withUptime(executor, executor.uptime().map(window::within), executor.counts());
            LiveComponent mean =
                    tracker.update(with(reading, present, inWindow), List.of(), counted.takenAt(), Set.of());
            trackers.put(present.id(), tracker);
            components.add(new LiveComponent(
                    with(reading, present, executor -> executor).withoutPartialSums(),
                    mean.rates(),
                    mean.outputRates(),
                    mean.executorRates(),
                    present.recent()));
        }
        TopologyReading latest = now.reading();
        // The probe keeps no windows, so these counts may be Storm's estimates where the present ones are exact.
        return new LiveTopology(
                new TopologyReading(
                        latest.summary(),
                        latest.takenAt(),
                        counted.config(),
                        latest.components(),
                        latest.wires(),
                        latest.workers()),
                List.copyOf(components),
                now.wires().stream()
                        .map(live ->
                                requireNonNull(trackers.get(live.wire().to())).wire(live.wire()))
                        .toList(),
                now.verdict(),
                now.age(),
                now.restarts(),
                now.vitals(),
                now.probeIsNewer());
    }

    private static ComponentReading atStart(ComponentReading reading) {
        List<ExecutorReading> executors = reading.executorReadings().stream()
                .map(executor -> withUptime(executor, Optional.empty(), Counts.UNKNOWN))
                .toList();
        return ComponentReading.withoutStreams(
                reading.id(),
                reading.kind(),
                reading.executors(),
                reading.tasks(),
                Counts.UNKNOWN,
                executors,
                List.of());
    }

    private static ComponentReading with(
            ComponentReading reading, LiveComponent present, UnaryOperator<ExecutorReading> change) {
        return new ComponentReading(
                reading.id(),
                reading.kind(),
                reading.executors(),
                reading.tasks(),
                reading.counts(),
                reading.outputs(),
                reading.inputs(),
                reading.executorReadings().stream().map(change).toList(),
                present.reading().errors(),
                reading.rejected(),
                present.reading().ended());
    }

    private static ExecutorReading withUptime(ExecutorReading executor, Optional<Duration> span, Counts counts) {
        return new ExecutorReading(executor.firstTask(), executor.lastTask(), executor.worker(), span, counts);
    }
}
