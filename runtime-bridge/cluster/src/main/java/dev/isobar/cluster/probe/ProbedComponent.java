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
import dev.isobar.components.probe.protocol.StreamNames;
import dev.isobar.components.probe.protocol.TaskProgress;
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

/** One component, summed from the probe's reports of all its executors. */
public final class ProbedComponent {
    private static final int MOST_KEYS = 5;

    private final ComponentReading storm;
    private final TopologyConfig config;
    private final List<ExecutorSpan> spans;
    private final boolean bolt;

    ProbedComponent(ComponentReading storm, TopologyConfig config, List<ExecutorSpan> spans) {
        this.storm = storm;
        this.config = config;
        this.spans = spans.stream()
                .sorted(Comparator.comparingInt(span -> span.now().executor().firstTask()))
                .toList();
        this.bolt = storm.kind() == ComponentKind.BOLT;
    }

    /** Whether the reports cover all its executors and tasks. For a while in a rebalance they do not. */
    boolean isComplete() {
        return spans.size() == storm.executors()
                && spans.stream().mapToInt(ExecutorSpan::tasks).sum() == storm.tasks();
    }

    /** Storm's reading, with exact counts. */
    public ComponentReading reading() {
        ComponentCounter counter = new ComponentCounter(storm.id(), storm.kind(), config);
        for (ExecutorSpan span : spans) {
            RawCounts sum = RawCounts.ZERO;
            for (ProbeReport.Output output : span.now().component().outputs()) {
                if (StreamNames.bundledIn(output.stream()).isPresent()) {
                    continue; // The probe has counted the records in these bundles under their own stream.
                }
                RawCounts raw = RawCounts.emitted(output.emitted(), output.transferred())
                        .plus(RawCounts.completed(
                                output.acked(),
                                output.failed(),
                                output.complete().millis()));
                sum = sum.plus(
                        output.stream().equals(ProbeReport.Output.UNKNOWN_STREAM)
                                ? counter.addOnUnknownStream(raw)
                                : counter.addOutput(output.stream(), raw));
            }
            for (ProbeReport.Input input : span.now().component().inputs()) {
                if (input.executed() + input.acked() + input.failed() > 0) {
                    sum = sum.plus(counter.addInput(ExecutorSpan.streamOf(input), span.rawCounts(input)));
                }
            }
            ProbeReport.Executor executor = span.now().executor();
            counter.addExecutor(
                    executor.firstTask(),
                    executor.lastTask(),
                    span.worker(),
                    Optional.of(Duration.ofMillis(span.uptimeMs())),
                    sum);
        }
        return counter.finish(storm.executors(), storm.tasks(), storm.allErrors());
    }

    /** Unknown unless every executor's rates are known, since a partial sum would look like a drop. */
    public Rates rates() {
        return rates(spans);
    }

    public Map<String, Rates> executorRates() {
        Map<String, Rates> rates = new LinkedHashMap<>();
        spans.forEach(span -> rates.put(span.executorId(), rates(List.of(span))));
        return Collections.unmodifiableMap(rates);
    }

    public Map<String, Double> outputRates() {
        Map<String, Double> sums = new TreeMap<>();
        if (hasRates()) {
            spans.forEach(span -> span.addOutputRates(sums));
        }
        return Collections.unmodifiableMap(sums);
    }

    /** Absent while its rates are unknown. */
    public Optional<Map<StreamId, Double>> inputRates() {
        if (!hasRates()) {
            return Optional.empty();
        }
        Map<StreamId, Double> sums = new TreeMap<>();
        spans.forEach(span -> span.addInputRates(sums));
        return Optional.of(sums);
    }

    /** {@code all} has the topology's components by id, since only a source knows the names of its splits. */
    Optional<ComponentVitals> vitals(Map<String, ProbedComponent> all) {
        return hasRates()
                ? Optional.of(new ComponentVitals(
                        spans.stream().map(ExecutorSpan::vitals).toList(),
                        percentiles(),
                        hotKeys(),
                        ProgressSum.of(
                                progress(),
                                id -> Optional.ofNullable(all.get(id))
                                        .map(ProbedComponent::progress)
                                        .orElse(List.of()))))
                : Optional.empty();
    }

    private List<TaskProgress> progress() {
        return spans.stream().flatMap(ExecutorSpan::progress).toList();
    }

    private boolean hasRates() {
        return spans.stream().allMatch(ExecutorSpan::hasRates);
    }

    /** A spout's tuples, and those that a bolt hands to another thread, are timed to their ack. */
    private boolean isTimedToAck() {
        return !bolt || (config.tracksAcks() && spans.stream().anyMatch(ExecutorSpan::hasSideThread));
    }

    private Rates rates(List<ExecutorSpan> some) {
        if (!some.stream().allMatch(ExecutorSpan::hasRates)) {
            return Rates.UNKNOWN;
        }
        Function<ToDoubleFunction<ExecutorSpan>, OptionalDouble> sum =
                rate -> OptionalDouble.of(some.stream().mapToDouble(rate).sum());
        OptionalDouble emitted = sum.apply(span -> span.outputRate(ProbeReport.Output::emitted));
        OptionalDouble acked = sum.apply(
                span -> span.outputRate(ProbeReport.Output::acked) + span.inputRate(ProbeReport.Input::acked));
        OptionalDouble failed = sum.apply(
                span -> span.outputRate(ProbeReport.Output::failed) + span.inputRate(ProbeReport.Input::failed));
        ProbeReport.Mean latency = some.stream()
                .map(span -> span.delta(this::latencies))
                .reduce(ProbeReport.Mean.NONE, ProbeReport.Mean::plus);
        boolean tracked = config.tracksAcks();
        return new Rates(
                bolt ? sum.apply(span -> span.inputRate(ProbeReport.Input::executed)) : emitted,
                emitted,
                tracked ? acked : OptionalDouble.empty(),
                tracked ? failed : OptionalDouble.empty(),
                latency.count() > 0 && (bolt || tracked) ? OptionalDouble.of(latency.millis()) : OptionalDouble.empty(),
                bolt ? some.stream().mapToDouble(span -> span.vitals().busy()).max() : OptionalDouble.empty(),
                false);
    }

    private Stream<ProbeReport.Mean> latencies(ExecutorSpan.Totals totals) {
        return bolt
                ? totals.inputs().map(isTimedToAck() ? ProbeReport.Input::process : ProbeReport.Input::execute)
                : totals.outputs().map(ProbeReport.Output::complete);
    }

    private Optional<Percentiles> percentiles() {
        Function<ProbeReport.Component, Map<Long, Long>> histogram =
                isTimedToAck() ? ProbeReport.Component::settling : ProbeReport.Component::executing;
        SortedMap<Long, Long> counts = new TreeMap<>();
        for (ExecutorSpan span : spans) {
            histogram.apply(span.now().component()).forEach((nanos, count) -> counts.merge(nanos, count, Long::sum));
            histogram
                    .apply(span.before().component())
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

    /** While no tuples flow, the last known keys are shown, weighted by each executor's total count. */
    private List<HotKey> hotKeys() {
        ToDoubleFunction<ExecutorSpan> lately = span -> span.inputRate(ProbeReport.Input::executed);
        ToDoubleFunction<ExecutorSpan> weight =
                spans.stream().mapToDouble(lately).sum() > 0
                        ? lately
                        : span -> span.now()
                                .inputs()
                                .mapToDouble(ProbeReport.Input::executed)
                                .sum();
        double total = spans.stream().mapToDouble(weight).sum();
        return spans.stream()
                .filter(span -> weight.applyAsDouble(span) > 0)
                .flatMap(span -> span.now().component().keys().stream()
                        .map(key -> new HotKey(
                                Optional.ofNullable(key.text()),
                                key.share() * weight.applyAsDouble(span) / total,
                                span.executorId())))
                .sorted(Comparator.comparingDouble(HotKey::share).reversed())
                .limit(MOST_KEYS)
                .toList();
    }
}
