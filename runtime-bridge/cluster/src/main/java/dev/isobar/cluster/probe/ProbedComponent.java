package dev.isobar.cluster.probe;

import dev.isobar.cluster.counting.ComponentCounter;
import dev.isobar.cluster.counting.RawCounts;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.Rates;
import dev.isobar.cluster.reading.StreamId;
import dev.isobar.cluster.reading.TopologyConfig;
import dev.isobar.cluster.vitals.ComponentVitals;
import dev.isobar.cluster.vitals.HotKey;
import dev.isobar.cluster.vitals.Percentiles;
import dev.isobar.components.probe.protocol.ProbeReport;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** One component, as the probe has it in all its executors. */
public final class ProbedComponent {
    private static final int MOST_KEYS = 5;

    private final ComponentReading storm;
    private final TopologyConfig config;
    private final List<ExecutorSpan> parts;
    private final boolean bolt;

    ProbedComponent(ComponentReading storm, TopologyConfig config, List<ExecutorSpan> parts) {
        this.storm = storm;
        this.config = config;
        this.parts = parts.stream()
                .sorted(Comparator.comparingInt(part -> part.now().executor().firstTask()))
                .toList();
        this.bolt = storm.kind() == ComponentKind.BOLT;
    }

    /** False for a while in a rebalance, when the reports are of another layout than Nimbus's. */
    boolean isWhole() {
        return parts.size() == storm.executors()
                && parts.stream().mapToInt(ExecutorSpan::tasks).sum() == storm.tasks();
    }

    /** Storm's reading, with exact counts. */
    public ComponentReading reading() {
        ComponentCounter counter = new ComponentCounter(storm.id(), storm.kind(), config);
        for (ExecutorSpan part : parts) {
            RawCounts sum = RawCounts.ZERO;
            for (ProbeReport.Output output : part.now().component().outputs()) {
                RawCounts tally = RawCounts.emitted(output.emitted(), output.transferred())
                        .plus(RawCounts.completed(
                                output.acked(),
                                output.failed(),
                                output.complete().millis()));
                sum = sum.plus(
                        output.stream().equals(ProbeReport.Output.UNKNOWN_STREAM)
                                ? counter.addOnUnknownStream(tally)
                                : counter.addOutput(output.stream(), tally));
            }
            for (ProbeReport.Input input : part.now().component().inputs()) {
                if (input.executed() + input.acked() + input.failed() > 0) {
                    sum = sum.plus(counter.addInput(ExecutorSpan.streamOf(input), part.tally(input)));
                }
            }
            ProbeReport.Executor executor = part.now().executor();
            counter.addExecutor(
                    executor.firstTask(),
                    executor.lastTask(),
                    part.worker(),
                    Optional.of(Duration.ofMillis(part.uptimeMs())),
                    sum);
        }
        return counter.finish(storm.executors(), storm.tasks(), storm.errors());
    }

    /** Unknown unless all its executors' are known, since a sum over some would look like a fall. */
    public Rates rates() {
        return rates(parts);
    }

    public Map<String, Rates> executorRates() {
        Map<String, Rates> rates = new LinkedHashMap<>();
        parts.forEach(part -> rates.put(part.executorId(), rates(List.of(part))));
        return Collections.unmodifiableMap(rates);
    }

    public Map<String, Double> outputRates() {
        Map<String, Double> sums = new TreeMap<>();
        if (hasRates()) {
            parts.forEach(part -> part.addOutputRates(sums));
        }
        return Collections.unmodifiableMap(sums);
    }

    /** Absent while its rates are unknown. */
    public Optional<Map<StreamId, Double>> inputRates() {
        if (!hasRates()) {
            return Optional.empty();
        }
        Map<StreamId, Double> sums = new TreeMap<>();
        parts.forEach(part -> part.addInputRates(sums));
        return Optional.of(sums);
    }

    Optional<ComponentVitals> vitals() {
        return hasRates()
                ? Optional.of(new ComponentVitals(
                        parts.stream().map(ExecutorSpan::vitals).toList(), percentiles(), hotKeys()))
                : Optional.empty();
    }

    private boolean hasRates() {
        return parts.stream().allMatch(ExecutorSpan::hasRates);
    }

    /** A spout's tuples, and those that a bolt hands to another thread, are timed to their ack. */
    private boolean isTimedToAck() {
        return !bolt || (config.tracksAcks() && parts.stream().anyMatch(ExecutorSpan::hasSideThread));
    }

    private Rates rates(List<ExecutorSpan> some) {
        if (!some.stream().allMatch(ExecutorSpan::hasRates)) {
            return Rates.UNKNOWN;
        }
        Function<ToDoubleFunction<ExecutorSpan>, OptionalDouble> sum =
                rate -> OptionalDouble.of(some.stream().mapToDouble(rate).sum());
        OptionalDouble emitted = sum.apply(part -> part.outputRate(ProbeReport.Output::emitted));
        OptionalDouble acked = sum.apply(
                part -> part.outputRate(ProbeReport.Output::acked) + part.inputRate(ProbeReport.Input::acked));
        OptionalDouble failed = sum.apply(
                part -> part.outputRate(ProbeReport.Output::failed) + part.inputRate(ProbeReport.Input::failed));
        ProbeReport.Mean latency = some.stream()
                .map(part -> part.growth(this::latencies))
                .reduce(ProbeReport.Mean.NONE, ProbeReport.Mean::plus);
        boolean tracked = config.tracksAcks();
        return new Rates(
                bolt ? sum.apply(part -> part.inputRate(ProbeReport.Input::executed)) : emitted,
                emitted,
                tracked ? acked : OptionalDouble.empty(),
                tracked ? failed : OptionalDouble.empty(),
                latency.count() > 0 && (bolt || tracked) ? OptionalDouble.of(latency.millis()) : OptionalDouble.empty(),
                bolt ? some.stream().mapToDouble(part -> part.vitals().busy()).max() : OptionalDouble.empty());
    }

    private Stream<ProbeReport.Mean> latencies(ExecutorSpan.Moment moment) {
        return bolt
                ? moment.inputs().map(isTimedToAck() ? ProbeReport.Input::process : ProbeReport.Input::execute)
                : moment.outputs().map(ProbeReport.Output::complete);
    }

    private Optional<Percentiles> percentiles() {
        Function<ProbeReport.Component, Map<Long, Long>> histogram =
                isTimedToAck() ? ProbeReport.Component::settling : ProbeReport.Component::executing;
        SortedMap<Long, Long> counts = new TreeMap<>();
        for (ExecutorSpan part : parts) {
            histogram.apply(part.now().component()).forEach((nanos, count) -> counts.merge(nanos, count, Long::sum));
            histogram
                    .apply(part.before().component())
                    .forEach((nanos, count) -> counts.merge(nanos, -count, Long::sum));
        }
        long total = counts.values().stream().mapToLong(Long::longValue).sum();
        return total > 0 && (bolt || config.tracksAcks())
                ? Optional.of(new Percentiles(millisAt(counts, 0.5 * total), millisAt(counts, 0.99 * total)))
                : Optional.empty();
    }

    private static double millisAt(SortedMap<Long, Long> counts, double rank) {
        long passed = 0;
        for (Map.Entry<Long, Long> bucket : counts.entrySet()) {
            passed += bucket.getValue();
            if (passed >= rank) {
                return bucket.getKey() / 1e6;
            }
        }
        return counts.lastKey() / 1e6;
    }

    /** Once nothing flows, the keys are those of the last tuples, weighed by each executor's total. */
    private List<HotKey> hotKeys() {
        ToDoubleFunction<ExecutorSpan> lately = part -> part.inputRate(ProbeReport.Input::executed);
        ToDoubleFunction<ExecutorSpan> weight =
                parts.stream().mapToDouble(lately).sum() > 0
                        ? lately
                        : part -> part.now()
                                .inputs()
                                .mapToDouble(ProbeReport.Input::executed)
                                .sum();
        double total = parts.stream().mapToDouble(weight).sum();
        return parts.stream()
                .filter(part -> weight.applyAsDouble(part) > 0)
                .flatMap(part -> part.now().component().keys().stream()
                        .map(key -> new HotKey(
                                Optional.ofNullable(key.text()),
                                key.share() * weight.applyAsDouble(part) / total,
                                part.executorId())))
                .sorted(Comparator.comparingDouble(HotKey::share).reversed())
                .limit(MOST_KEYS)
                .toList();
    }
}
