package dev.isobar.cluster.alert;

import dev.isobar.cluster.alert.RuleEvaluation.Outcome;
import dev.isobar.cluster.fleet.FleetTopology;
import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.Rates;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.cluster.vitals.ComponentVitals;
import dev.isobar.cluster.vitals.SplitLag;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Computes the rules' metrics from the successive readings of one topology's name. */
final class MetricReader {
    private static final Duration ERROR_SPAN = Duration.ofMinutes(1);
    private static final Duration RESTART_SPAN = Duration.ofMinutes(10);
    /** A new watch needs two of Storm's reports, a minute apart, before it has current numbers. */
    private static final Duration FIRST_NUMBERS = Duration.ofMinutes(3);

    private record Arrival(Instant at, String component, long count) {}

    private final Deque<Arrival> errors = new ArrayDeque<>();
    private final Deque<Arrival> restarts = new ArrayDeque<>();
    private Optional<Map<String, List<ReportedError>>> knownErrors = Optional.empty();
    private int knownRestarts;
    private String run = "";
    private Optional<Instant> firstRead = Optional.empty();
    private Instant runFirstRead = Instant.EPOCH;
    private Instant now = Instant.EPOCH;

    void update(FleetTopology topology, Instant at) {
        now = at;
        topology.live().ifPresent(this::count);
        errors.removeIf(arrival -> hasPassed(ERROR_SPAN, arrival.at()));
        restarts.removeIf(arrival -> hasPassed(RESTART_SPAN, arrival.at()));
    }

    /** {@code firing} is whether the rule is, for this topology. */
    RuleEvaluation evaluate(Rule rule, FleetTopology topology, boolean firing) {
        Verdict verdict = topology.verdict();
        if (verdict.state() == Verdict.State.UNKNOWN
                && verdict.cause() != Verdict.Cause.CLUSTER_UNREACHABLE
                && verdict.cause() != Verdict.Cause.PROBE_UNHEARD
                && (topology.live().isEmpty() || rule.metric().tellsWhenUnseen())
                && !(run.equals(topology.summary().id()) && hasPassed(FIRST_NUMBERS, runFirstRead))) {
            return new RuleEvaluation(Outcome.UNKNOWN, "no numbers yet");
        }
        RuleEvaluation unmeasured =
                RuleEvaluation.of(verdict.state() == Verdict.State.UNKNOWN ? Outcome.UNSEEN : Outcome.UNKNOWN, verdict);
        if (topology.live().isEmpty() || verdict.cause() == Verdict.Cause.STALE) {
            return unmeasured;
        }
        LiveTopology live = topology.live().get();
        List<LiveComponent> chosen = live.components().stream()
                .filter(component ->
                        rule.component().map(component.id()::equals).orElse(true))
                .toList();
        if (chosen.isEmpty() && rule.component().isPresent()) {
            return new RuleEvaluation(
                    Outcome.UNKNOWN, "it has no component " + rule.component().get());
        }
        Optional<RuleEvaluation> measured = switch (rule.metric()) {
            case HEALTH -> health(verdict);
            case SILENCE -> silence(rule, live, verdict, chosen);
            case ERRORS -> worst(chosen.stream().map(component -> errorsOf(rule, component)));
            case FAILURES -> ofRates(rule, chosen, Rates::failed);
            case LATENCY -> ofRates(rule, chosen, MetricReader::latencyMs);
            case CAPACITY -> ofRates(rule, chosen, MetricReader::percentBusy);
            case RESTARTS -> restarts(rule, verdict, firing);
            case LAG -> lag(rule, live, chosen);
            case HEAP -> heap(rule, live, verdict);
        };
        return measured.orElse(
                unmeasured.outcome() == Outcome.UNSEEN || rule.metric() == AlertMetric.HEALTH
                        ? unmeasured
                        : new RuleEvaluation(Outcome.UNKNOWN, "there is no such number now"));
    }

    /**
     * Storm keeps errors forever and stamps them with another machine's clock, so each counts from when it is first
     * read. Those of the first reading may be from any time, and do not count.
     */
    private void count(LiveTopology live) {
        if (!run.equals(live.reading().summary().id())) {
            run = live.reading().summary().id();
            runFirstRead = now;
            knownRestarts = 0;
        }
        firstRead = firstRead.or(() -> Optional.of(now));
        if (live.restarts() > knownRestarts) {
            restarts.addLast(new Arrival(now, "", live.restarts() - knownRestarts));
        }
        knownRestarts = live.restarts();
        Map<String, List<ReportedError>> reported = new HashMap<>();
        live.components()
                .forEach(component ->
                        reported.put(component.id(), component.reading().errors()));
        knownErrors.ifPresent(known -> reported.forEach((id, all) -> {
            // A component's page can be fetched long after the first reading, and then brings older errors.
            Instant newest = known.getOrDefault(id, List.of()).stream()
                    .map(ReportedError::time)
                    .findFirst()
                    .orElse(Instant.MIN);
            long fresh =
                    all.stream().filter(error -> error.time().isAfter(newest)).count();
            if (fresh > 0) {
                errors.addLast(new Arrival(now, id, fresh));
            }
        }));
        knownErrors = Optional.of(reported);
    }

    private static Optional<RuleEvaluation> health(Verdict verdict) {
        return switch (verdict.state()) {
            case FAILING, DEGRADED -> Optional.of(RuleEvaluation.of(Outcome.BAD, verdict));
            case PAUSED, IDLE, HEALTHY -> Optional.of(RuleEvaluation.of(Outcome.GOOD, verdict));
            case UNKNOWN, STARTING -> Optional.empty();
        };
    }

    private static Optional<RuleEvaluation> silence(
            Rule rule, LiveTopology live, Verdict verdict, List<LiveComponent> chosen) {
        if (live.reading().ended()) {
            return Optional.of(new RuleEvaluation(Outcome.GOOD, "all its input is done"));
        }
        List<Rates> rates = chosen.stream()
                .filter(component ->
                        rule.component().isPresent() || component.reading().kind() == ComponentKind.SPOUT)
                .map(LiveComponent::rates)
                .toList();
        List<OptionalDouble> flows = rates.stream().map(Rates::throughput).toList();
        boolean known = !flows.isEmpty() && flows.stream().allMatch(OptionalDouble::isPresent);
        boolean down = switch (verdict.cause()) {
            case NO_SLOT, WORKER_DOWN -> true;
            case CRASH_LOOP -> !known;
            default -> false;
        };
        if (down) {
            return Optional.of(RuleEvaluation.of(Outcome.BAD, verdict));
        }
        return Optional.of(flows)
                .filter(any -> known)
                .map(all -> RuleEvaluation.of(
                        rule,
                        rule.component(),
                        all.stream().mapToDouble(OptionalDouble::orElseThrow).sum()))
                .map(found -> found.outcome() == Outcome.BAD && rates.stream().anyMatch(Rates::bundled)
                        ? new RuleEvaluation(Outcome.UNKNOWN, "bundles flow, and only the probe counts their records")
                        : found)
                .filter(found -> found.outcome() == Outcome.BAD || verdict.state() != Verdict.State.UNKNOWN);
    }

    private RuleEvaluation errorsOf(Rule rule, LiveComponent component) {
        return RuleEvaluation.of(rule, Optional.of(component.id()), sum(errors, component.id()));
    }

    private static Optional<RuleEvaluation> ofRates(
            Rule rule, List<LiveComponent> chosen, Function<Rates, OptionalDouble> metric) {
        // The component at fault may be the very one whose reports are missing.
        boolean complete =
                chosen.stream().noneMatch(component -> component.rates().equals(Rates.UNKNOWN));
        return worst(chosen.stream()
                        .flatMap(component -> metric.apply(component.rates()).stream()
                                .mapToObj(value -> RuleEvaluation.of(rule, Optional.of(component.id()), value))))
                .filter(found -> complete || found.outcome() == Outcome.BAD);
    }

    /** A bolt that has a load is timed in {@code execute}, which for a bundle is the time of all its records. */
    private static OptionalDouble latencyMs(Rates rates) {
        return rates.bundled() && rates.load().isPresent() ? OptionalDouble.empty() : rates.latencyMs();
    }

    private static OptionalDouble percentBusy(Rates rates) {
        return rates.load().stream().map(share -> share * 100).findFirst();
    }

    /** A watch that has just begun has seen no restarts, which is no reason to end an earlier watch's incident. */
    private Optional<RuleEvaluation> restarts(Rule rule, Verdict verdict, boolean firing) {
        boolean complete = verdict.state() != Verdict.State.UNKNOWN
                && (!firing
                        || firstRead.filter(at -> hasPassed(RESTART_SPAN, at)).isPresent());
        return Optional.of(RuleEvaluation.of(rule, Optional.empty(), sum(restarts, "")))
                .filter(found -> complete || found.outcome() == Outcome.BAD);
    }

    private static Optional<RuleEvaluation> lag(Rule rule, LiveTopology live, List<LiveComponent> chosen) {
        List<RuleEvaluation> found = new ArrayList<>();
        boolean complete = true;
        for (LiveComponent component : chosen) {
            Optional<ComponentVitals> vitals = live.vitals().flatMap(all -> all.component(component.id()));
            complete &= vitals.isPresent() || component.reading().kind() != ComponentKind.SPOUT;
            vitals.stream()
                    .flatMap(known -> known.progress().splits().stream())
                    .collect(Collectors.toMap(SplitLag::unit, split -> (double) split.lag(), Double::sum))
                    .forEach((unit, lag) -> found.add(RuleEvaluation.of(
                            rule,
                            Optional.of(component.id()),
                            lag,
                            " %s in %s".formatted(unit.name().toLowerCase(Locale.ROOT), component.id()))));
        }
        Optional<RuleEvaluation> worst = worst(found.stream());
        return complete ? worst : worst.filter(one -> one.outcome() == Outcome.BAD);
    }

    /** The heap in use rises to near its limit before each collection, so only what survived the last one counts. */
    private static Optional<RuleEvaluation> heap(Rule rule, LiveTopology live, Verdict verdict) {
        return worst(live.vitals().stream()
                        .flatMap(vitals -> vitals.workers().stream())
                        .filter(worker -> worker.heapMax() > 0)
                        .map(worker -> RuleEvaluation.of(
                                rule,
                                Optional.empty(),
                                100.0 * (double) worker.heapLive() / (double) worker.heapMax(),
                                " in the worker " + worker.worker())))
                .filter(any -> verdict.state() != Verdict.State.UNKNOWN);
    }

    private static Optional<RuleEvaluation> worst(Stream<RuleEvaluation> evaluations) {
        return evaluations.max(
                Comparator.comparingDouble(evaluation -> evaluation.value().orElseThrow()));
    }

    private static double sum(Deque<Arrival> arrivals, String component) {
        return arrivals.stream()
                .filter(arrival -> arrival.component().equals(component))
                .mapToDouble(Arrival::count)
                .sum();
    }

    private boolean hasPassed(Duration span, Instant since) {
        return Duration.between(since, now).abs().compareTo(span) >= 0;
    }
}
