package dev.isobar.cluster.live;

import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.Counts;
import dev.isobar.cluster.reading.ExecutorReading;
import dev.isobar.cluster.reading.Rates;
import dev.isobar.cluster.reading.StreamId;
import dev.isobar.cluster.reading.WireReading;
import dev.isobar.cluster.reading.WorkerReading;
import dev.isobar.cluster.reading.WorkerSlot;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Computes one component's rates. Only executors have a clock, their uptime, but through Storm UI only the component
 * has counts by stream, free of tick and control tuples. So the component's delta is divided among the executors that
 * have reported since the last reading, in proportion to their own deltas, and each share is divided by that executor's
 * elapsed seconds.
 */
final class ComponentTracker {
    private final Map<String, ExecutorTracker> executors = new HashMap<>();
    private final Deque<LiveComponent.Sample> recent = new ArrayDeque<>();
    private TotalsTracker totals = new TotalsTracker();
    private ComponentReading last;
    private Map<StreamId, Double> inputRates = Map.of();
    private boolean ratesKnown;

    ComponentTracker(ComponentReading first) {
        last = first;
    }

    /** A placeholder with the last known size and errors, for a reading that omits the component. */
    ComponentReading missing() {
        return ComponentReading.unreported(last.id(), last.kind(), last.executors(), last.tasks(), last.allErrors());
    }

    /** Ends the chart's line, after a time with no readings. */
    void interrupt(Instant at) {
        LiveComponent.Sample.add(recent, new LiveComponent.Sample(at, Rates.UNKNOWN), true);
    }

    /** Starts again from this reading, since a mean over a long gap would pass for the present rate. */
    void restartFrom(ComponentReading reading) {
        executors.clear();
        totals = new TotalsTracker();
        last = reading;
    }

    LiveComponent update(ComponentReading reading, List<WorkerReading> workers, Instant at, Set<WorkerSlot> silent) {
        boolean reported = advance(reading);
        last = reading;
        Map<String, Rates> executorRates = new LinkedHashMap<>();
        List<CountDelta> perSecond = new ArrayList<>();
        for (ExecutorReading executor : reading.executorReadings()) {
            Optional<CountDelta> delta = Optional.ofNullable(executors.get(executor.id()))
                    .filter(tracker -> !silent.contains(executor.worker()))
                    .map(ExecutorTracker::perSecond);
            delta.ifPresent(perSecond::add);
            executorRates.put(
                    executor.id(), delta.map(one -> rates(List.of(one))).orElse(Rates.UNKNOWN));
        }
        // A sum over only some of the executors would look like a drop in the rate.
        ratesKnown = !perSecond.isEmpty() && perSecond.size() == Math.max(executorRates.size(), reading.executors());
        Rates rates = ratesKnown ? rates(perSecond) : Rates.UNKNOWN;
        if (reading.executorReadings().isEmpty()) {
            List<WorkerReading> hosts = workers.stream()
                    .filter(worker -> worker.tasks().containsKey(reading.id()))
                    .toList();
            reported = totals.advance(reading, hosts);
            int shares = Math.max(1, reading.executors());
            rates = totals.perSecond()
                    .filter(any -> hosts.stream().noneMatch(host -> silent.contains(host.worker())))
                    .map(sum -> rates(Collections.nCopies(shares, sum.times(1.0 / shares))))
                    .orElse(Rates.UNKNOWN);
        }
        inputRates = streamRates(ExecutorTracker.Interval::inputs);
        LiveComponent.Sample.add(recent, new LiveComponent.Sample(at, rates), reported);
        return new LiveComponent(
                reading.withoutPartialSums(),
                rates,
                streamRates(ExecutorTracker.Interval::outputs),
                Collections.unmodifiableMap(executorRates),
                List.copyOf(recent));
    }

    void forgetSamples() {
        recent.clear();
    }

    /** A wire into this component. */
    LiveWire wire(WireReading wire) {
        Counts input = last.inputs().get(wire.from());
        if (Counts.UNKNOWN.equals(input) || last.isPartlyReported()) {
            return new LiveWire(wire, OptionalLong.empty(), OptionalDouble.empty(), false);
        }
        boolean counted = last.executorReadings().stream()
                .anyMatch(executor -> executor.uptime().isPresent());
        long executed = input == null ? 0 : input.executed().orElse(0);
        return new LiveWire(
                wire,
                counted ? OptionalLong.of(executed) : OptionalLong.empty(),
                when(ratesKnown, inputRates.getOrDefault(wire.from(), 0.0)),
                input != null && input.bundled());
    }

    /** Records an interval for each executor that has reported since the last reading. Returns whether any had. */
    private boolean advance(ComponentReading reading) {
        Map<String, ExecutorReading> before = new HashMap<>();
        last.executorReadings().forEach(executor -> before.put(executor.id(), executor));
        Map<ExecutorReading, ExecutorReading> unbroken = new LinkedHashMap<>();
        for (ExecutorReading now : reading.executorReadings()) {
            ExecutorReading then = before.get(now.id());
            if (then != null && continues(then, now)) {
                unbroken.put(now, then);
            }
        }
        executors
                .keySet()
                .retainAll(unbroken.keySet().stream().map(ExecutorReading::id).collect(Collectors.toSet()));
        if (unbroken.size() != before.size()
                || unbroken.size() != reading.executorReadings().size()) {
            return false; // Some counts have started again, so the component's two totals cannot be compared.
        }
        unbroken.entrySet().removeIf(pair -> seconds(pair.getKey()) == seconds(pair.getValue()));
        boolean untilAck = reading.worksAfterExecute();
        CountDelta ofExecutors = unbroken.entrySet().stream()
                .map(pair -> CountDelta.between(
                        pair.getValue().counts(), pair.getKey().counts(), untilAck))
                .reduce(CountDelta.NONE, CountDelta::plus);
        CountDelta ofComponent = CountDelta.between(last.counts(), reading.counts(), untilAck);
        unbroken.forEach((now, then) -> {
            // Counts are 0 at an uptime of 0, but the first moments say nothing of the rate.
            if (then.uptime().isPresent() || seconds(now) >= ExecutorTracker.SMOOTHING_SECONDS) {
                CountDelta share = CountDelta.between(then.counts(), now.counts(), untilAck)
                        .shareOf(ofExecutors);
                executors
                        .computeIfAbsent(now.id(), id -> new ExecutorTracker())
                        .add(new ExecutorTracker.Interval(
                                seconds(now) - seconds(then),
                                ofComponent.portion(share),
                                byStream(last.outputs(), reading.outputs(), Counts::emitted, share.emitted()),
                                byStream(last.inputs(), reading.inputs(), Counts::executed, share.executed())));
            }
        });
        return !unbroken.isEmpty();
    }

    private static boolean continues(ExecutorReading then, ExecutorReading now) {
        return then.worker().equals(now.worker())
                && seconds(now) >= seconds(then)
                && now.counts().emitted().orElse(0) >= then.counts().emitted().orElse(0)
                && now.counts().executed().orElse(0) >= then.counts().executed().orElse(0);
    }

    private static long seconds(ExecutorReading executor) {
        return executor.uptime().orElse(Duration.ZERO).toSeconds();
    }

    private static <K> Map<K, Double> byStream(
            Map<K, Counts> before, Map<K, Counts> after, Function<Counts, OptionalLong> count, double share) {
        Map<K, Double> delta = new HashMap<>();
        after.forEach((stream, counts) -> {
            OptionalLong earlier = count.apply(before.getOrDefault(stream, Counts.UNKNOWN));
            delta.put(stream, share * CountDelta.rise(earlier, count.apply(counts)));
        });
        return delta;
    }

    private <K> Map<K, Double> streamRates(Function<ExecutorTracker.Interval, Map<K, Double>> streams) {
        Map<K, Double> sums = new TreeMap<>();
        if (ratesKnown) {
            executors.values().forEach(executor -> executor.addRates(streams, sums));
        }
        return Collections.unmodifiableMap(sums);
    }

    private Rates rates(List<CountDelta> executorsPerSecond) {
        CountDelta sum = executorsPerSecond.stream().reduce(CountDelta.NONE, CountDelta::plus);
        boolean bolt = last.kind() == ComponentKind.BOLT;
        boolean tracked = last.counts().acked().isPresent();
        boolean timedInExecute = bolt && !last.worksAfterExecute();
        double timed = timedInExecute ? sum.executed() : sum.acked();
        double busiestMs = executorsPerSecond.stream()
                .mapToDouble(CountDelta::latencySumMs)
                .max()
                .orElse(0);
        return new Rates(
                OptionalDouble.of(bolt ? sum.executed() : sum.emitted()),
                OptionalDouble.of(sum.emitted()),
                when(tracked, sum.acked()),
                when(tracked, sum.failed()),
                when(timed > 0, Math.max(0, sum.latencySumMs()) / timed),
                when(timedInExecute, Math.max(0, Math.min(1, busiestMs / 1000))),
                sum.bundled());
    }

    private static OptionalDouble when(boolean known, double value) {
        return known ? OptionalDouble.of(value) : OptionalDouble.empty();
    }
}
