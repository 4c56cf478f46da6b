package dev.isobar.cluster.doctor;

import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.Counts;
import dev.isobar.cluster.reading.ExecutorReading;
import dev.isobar.cluster.reading.Rates;
import dev.isobar.cluster.vitals.ComponentVitals;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * What a component does per second, in one sample or as the mean of several. What is not known is 0.
 *
 * @param work the seconds that all its executors together work per second
 * @param ticks the share of an executor's time that goes to tick tuples
 * @param bundled whether the rates are of tuples and not of records
 * @param outputs by stream
 * @param queued known only with the probe, as is {@code throttled}
 */
record ComponentRates(
        double rate,
        double acked,
        double latencyMs,
        double work,
        double queued,
        double throttled,
        double ticks,
        Map<String, Double> outputs,
        List<Executor> executors,
        boolean bundled) {
    record Executor(int tasks, double rate, double busy) {}

    static ComponentRates of(LiveComponent live, Optional<ComponentVitals> vitals) {
        Map<String, Double> probed = new HashMap<>();
        vitals.ifPresent(known -> known.executors().forEach(executor -> probed.put(executor.id(), executor.busy())));
        List<Executor> executors = new ArrayList<>();
        double work = 0;
        for (ExecutorReading reading : live.reading().executorReadings()) {
            Rates rates = live.executorRates().getOrDefault(reading.id(), Rates.UNKNOWN);
            double rate = rates.throughput().orElse(0);
            // Where load is unknown, the rates hold the process latency, not the execute latency.
            OptionalDouble executeMs = rates.load().isPresent()
                    ? rates.latencyMs()
                    : reading.counts().executeLatencyMs();
            double busy = probed.getOrDefault(reading.id(), rate * executeMs.orElse(0) / 1000);
            work += busy;
            executors.add(new Executor(reading.lastTask() - reading.firstTask() + 1, rate, busy));
        }
        Rates rates = live.rates();
        if (executors.isEmpty()) {
            // Storm UI gives only the totals of a component with a slash in its id.
            int count = Math.max(1, live.reading().executors());
            double rate = rates.throughput().orElse(0);
            work = rate * rates.latencyMs().orElse(0) / 1000;
            executors.addAll(Collections.nCopies(
                    count, new Executor(Math.max(1, live.reading().tasks() / count), rate / count, work / count)));
        }
        return new ComponentRates(
                rates.throughput().orElse(0),
                rates.acked().orElse(0),
                rates.latencyMs().orElse(0),
                work,
                (double) vitals.map(ComponentVitals::queued).orElse(0L),
                vitals.map(ComponentVitals::throttled).orElse(0.0),
                vitals.map(ComponentVitals::ticks).orElseGet(() -> ticksSinceStart(live.reading())),
                live.outputRates(),
                executors,
                rates.bundled());
    }

    /**
     * Storm counts ticks for each executor, but not for the component's streams of data. Its sample seldom catches one, so only
     * the mean since the start says much.
     */
    private static double ticksSinceStart(ComponentReading reading) {
        double ms = reading.executorReadings().stream()
                        .mapToDouble(executor -> executeMs(executor.counts()))
                        .sum()
                - executeMs(reading.counts());
        long uptimeMs = reading.executorReadings().stream()
                .flatMap(executor -> executor.uptime().stream())
                .mapToLong(Duration::toMillis)
                .sum();
        return uptimeMs == 0 || reading.counts().executed().isEmpty() ? 0 : Math.max(0, ms / (double) uptimeMs);
    }

    private static double executeMs(Counts counts) {
        return (double) counts.executed().orElse(0) * counts.executeLatencyMs().orElse(0);
    }

    /** All samples must have the same executors. */
    static ComponentRates mean(List<ComponentRates> series) {
        Map<String, Double> outputs = new HashMap<>();
        series.forEach(rates ->
                rates.outputs.forEach((stream, rate) -> outputs.merge(stream, rate / series.size(), Double::sum)));
        List<Executor> first = series.get(0).executors;
        return new ComponentRates(
                mean(series, ComponentRates::rate),
                mean(series, ComponentRates::acked),
                mean(series, ComponentRates::latencyMs),
                mean(series, ComponentRates::work),
                mean(series, ComponentRates::queued),
                mean(series, ComponentRates::throttled),
                mean(series, ComponentRates::ticks),
                outputs,
                IntStream.range(0, first.size())
                        .mapToObj(i -> new Executor(
                                first.get(i).tasks,
                                mean(series, rates -> rates.executors.get(i).rate),
                                mean(series, rates -> rates.executors.get(i).busy)))
                        .toList(),
                series.stream().anyMatch(ComponentRates::bundled));
    }

    private static double mean(List<ComponentRates> series, ToDoubleFunction<ComponentRates> value) {
        return series.stream().mapToDouble(value).average().orElseThrow();
    }

    double busiest() {
        return Math.min(1, executors.stream().mapToDouble(Executor::busy).max().orElse(0));
    }

    double meanBusy() {
        return Math.min(1, work / executors.size());
    }

    /** The executor that takes the most tuples for each of its tasks. */
    Executor hottest() {
        return Collections.max(executors, Comparator.comparingDouble(executor -> executor.rate / executor.tasks));
    }
}
