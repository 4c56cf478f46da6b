package dev.isobar.cluster.alert;

import dev.isobar.cluster.alert.RuleEvaluation.Verdict;
import dev.isobar.cluster.live.Health;
import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.Rates;
import dev.isobar.cluster.reading.ReportedError;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** Computes the rules' metrics from one topology's successive readings. */
final class MetricReader {
    private static final Duration ERROR_SPAN = Duration.ofMinutes(1);

    private record Arrival(Instant at, String component, long errors) {}

    private final Deque<Arrival> arrivals = new ArrayDeque<>();
    private Optional<Map<String, List<ReportedError>>> knownErrors = Optional.empty();

    /**
     * Storm keeps errors forever and stamps them with another machine's clock, so each counts from when it is first
     * read.
     */
    void update(LiveTopology live) {
        Instant now = live.reading().takenAt();
        Map<String, List<ReportedError>> errors = new HashMap<>();
        live.components()
                .forEach(component ->
                        errors.put(component.id(), component.reading().errors()));
        knownErrors.ifPresent(known -> errors.forEach((id, reported) -> {
            List<ReportedError> fresh = new ArrayList<>(reported);
            known.getOrDefault(id, List.of()).forEach(fresh::remove);
            if (!fresh.isEmpty()) {
                arrivals.addLast(new Arrival(now, id, fresh.size()));
            }
        }));
        knownErrors = Optional.of(errors);
        arrivals.removeIf(arrival -> Duration.between(arrival.at(), now).abs().compareTo(ERROR_SPAN) >= 0);
    }

    RuleEvaluation evaluate(Rule rule, LiveTopology live) {
        List<LiveComponent> components = live.components().stream()
                .filter(component ->
                        rule.component().map(component.id()::equals).orElse(true))
                .toList();
        if (components.isEmpty()) {
            return new RuleEvaluation(
                    Verdict.UNKNOWN, "it has no component " + rule.component().orElse("yet"));
        }
        if (rule.metric() == AlertMetric.SILENCE) {
            return silence(rule, live, components);
        }
        Optional<RuleEvaluation> worst = components.stream()
                .flatMap(component -> value(rule.metric(), component).stream()
                        .mapToObj(value -> RuleEvaluation.of(rule, Optional.of(component.id()), value)))
                .max(Comparator.comparingDouble(evaluation -> evaluation.value().orElseThrow()));
        // The component at fault may be the very one whose reports are missing.
        boolean complete = rule.metric() == AlertMetric.ERRORS
                || components.stream().noneMatch(component -> component.rates().equals(Rates.UNKNOWN));
        return worst.filter(evaluation -> complete || evaluation.verdict() == Verdict.BAD)
                .orElse(new RuleEvaluation(
                        Verdict.UNKNOWN, complete ? "there is no such number now" : "no numbers yet"));
    }

    private OptionalDouble value(AlertMetric measure, LiveComponent component) {
        Rates rates = component.rates();
        return switch (measure) {
            case ERRORS ->
                OptionalDouble.of((double) arrivals.stream()
                        .filter(arrival -> arrival.component().equals(component.id()))
                        .mapToLong(Arrival::errors)
                        .sum());
            case FAILURES -> rates.failed();
            case LATENCY -> rates.latencyMs();
            case CAPACITY -> rates.load().stream().map(share -> share * 100).findFirst();
            case SILENCE -> rates.throughput();
        };
    }

    private RuleEvaluation silence(Rule rule, LiveTopology live, List<LiveComponent> chosen) {
        if (live.reading().ended()) {
            return new RuleEvaluation(Verdict.GOOD, "all its input is done");
        }
        List<OptionalDouble> flows = chosen.stream()
                .filter(component ->
                        rule.component().isPresent() || component.reading().kind() == ComponentKind.SPOUT)
                .map(component -> value(AlertMetric.SILENCE, component))
                .toList();
        if (live.health() == Health.SILENT) {
            return new RuleEvaluation(Verdict.BAD, "a worker has stopped reporting");
        }
        if (flows.stream().allMatch(OptionalDouble::isPresent)) {
            return RuleEvaluation.of(
                    rule,
                    rule.component(),
                    flows.stream().mapToDouble(OptionalDouble::orElseThrow).sum());
        }
        return switch (live.health()) {
            case UNSCHEDULED -> new RuleEvaluation(Verdict.BAD, "no worker is assigned");
            case RESTARTING, CRASH_LOOP -> new RuleEvaluation(Verdict.BAD, "a worker has died");
            case STARTING, RUNNING, SILENT -> new RuleEvaluation(Verdict.UNKNOWN, "no numbers yet");
        };
    }
}
