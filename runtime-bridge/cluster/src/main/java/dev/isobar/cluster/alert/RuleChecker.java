package dev.isobar.cluster.alert;

import static java.util.Objects.requireNonNull;

import dev.isobar.cluster.alert.RuleEvaluation.Outcome;
import dev.isobar.cluster.fleet.Fleet;
import dev.isobar.cluster.fleet.FleetTopology;
import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.HistoryEvent;
import dev.isobar.cluster.redeploy.Proof;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies one cluster's rules to its successive fleets, and tells of each incident's beginning and end. Not thread-safe. */
final class RuleChecker {
    /** One lost request is no incident, and a worker's death can look for a moment like a probe that is not heard. */
    private static final Duration SHORTEST_UNSEEN = Duration.ofSeconds(15);

    private record Finding(RuleScope subject, RuleEvaluation evaluation, boolean firing) {
        RuleStatus.State state() {
            return firing
                    ? RuleStatus.State.FIRING
                    : switch (evaluation.outcome()) {
                        case GOOD -> RuleStatus.State.QUIET;
                        case BAD -> RuleStatus.State.PENDING;
                        case UNKNOWN -> RuleStatus.State.UNKNOWN;
                        case UNSEEN -> RuleStatus.State.UNSEEN;
                    };
        }
    }

    private final IncidentLog incidents;
    private final History history;
    private final NoticeOutlet notices;
    private final Map<String, MetricReader> readers = new HashMap<>();
    private Map<Incident, RuleState> states = new HashMap<>();
    private Map<Incident, RuleState> lastStates = Map.of();
    private boolean resumed;

    /** The log must have been acquired before the first check. */
    RuleChecker(IncidentLog incidents, History history, NoticeOutlet notices) {
        this.incidents = incidents;
        this.history = history;
        this.notices = notices;
    }

    List<RuleStatus> check(Fleet fleet, List<Rule> rules, Instant now) {
        Map<String, Rule> byId = rules.stream().collect(Collectors.toMap(Rule::id, rule -> rule));
        incidents.retain(incident -> isOf(byId.get(incident.rule()), incident));
        if (!resumed) {
            resumed = true;
            incidents
                    .entries()
                    .forEach((incident, entry) -> resend(requireNonNull(byId.get(incident.rule())), incident, entry));
        }
        Map<String, FleetTopology> listed = fleet.byName();
        readers.keySet().retainAll(listed.keySet());
        fleet.topologies().forEach(topology -> readerOf(topology).update(topology, now));
        lastStates = states;
        states = new HashMap<>();
        return rules.stream().map(rule -> check(rule, fleet, listed, now)).toList();
    }

    private static boolean isOf(@Nullable Rule rule, Incident incident) {
        return rule != null
                && (incident.kind() == Incident.Kind.BREACH
                        ? rule.scope().covers(incident.scope().pattern())
                        : rule.scope().equals(incident.scope()) && rule.metric().tellsWhenUnseen());
    }

    private RuleStatus check(Rule rule, Fleet fleet, Map<String, FleetTopology> listed, Instant now) {
        List<Finding> findings = new ArrayList<>();
        for (String name : subjects(rule, fleet)) {
            RuleScope subject = new RuleScope(rule.scope().cluster(), Optional.of(name));
            Incident incident = new Incident(rule.id(), subject, Incident.Kind.BREACH);
            Optional<FleetTopology> found = Optional.ofNullable(listed.get(name));
            Optional<RuleEvaluation> rollback = found.filter(
                            any -> rule.metric() == AlertMetric.HEALTH && !incidents.isOpen(incident))
                    .flatMap(RuleChecker::ofRollback);
            RuleEvaluation evaluation = rollback.or(() -> found.map(
                            topology -> readerOf(topology).evaluate(rule, topology, incidents.isOpen(incident))))
                    .orElseGet(() -> unlisted(rule, fleet));
            Duration wait = rollback.isPresent() ? Duration.ZERO : rule.duration();
            findings.add(new Finding(subject, evaluation, apply(rule, incident, evaluation, wait, now)));
        }
        if (findings.isEmpty()) {
            findings.add(new Finding(rule.scope(), unlisted(rule, fleet), false));
        }
        if (rule.metric().tellsWhenUnseen()) {
            Duration wait = Collections.max(List.of(rule.duration(), SHORTEST_UNSEEN));
            apply(
                    rule,
                    new Incident(rule.id(), rule.scope(), Incident.Kind.CLUSTER_UNSEEN),
                    ofCluster(fleet),
                    wait,
                    now);
            apply(
                    rule,
                    new Incident(rule.id(), rule.scope(), Incident.Kind.TOPOLOGY_UNSEEN),
                    ofSight(rule, fleet, findings),
                    wait,
                    now);
        }
        RuleStatus.State worst =
                Collections.min(findings.stream().map(Finding::state).toList());
        return RuleStatus.of(
                rule,
                worst,
                findings.stream()
                        .filter(finding -> finding.state() == worst)
                        .map(finding -> RuleStatus.evidenceOf(
                                rule, finding.subject(), finding.evaluation().evidence()))
                        .toList());
    }

    /**
     * A bad build is often rolled back before a watch has seen it fail, so the run that replaces it tells of it. An
     * incident outlasts the time in which it does, so that neither this watch nor the next tells it twice.
     */
    private static Optional<RuleEvaluation> ofRollback(FleetTopology topology) {
        return topology.live()
                .filter(any -> topology.summary().uptime().compareTo(RuleState.SHORTEST_RECOVERY) < 0)
                .flatMap(live -> Proof.Fault.recordedIn(live.reading().config()))
                .map(fault -> new RuleEvaluation(
                        Outcome.BAD,
                        "a deploy failed, and was rolled back: " + fault.phrase(),
                        Optional.empty(),
                        fault.component(),
                        OptionalDouble.empty()));
    }

    /** A topology that is gone stays a subject until its incident has ended. */
    private List<String> subjects(Rule rule, Fleet fleet) {
        Stream<String> open = incidents.entries().keySet().stream()
                .filter(incident -> incident.rule().equals(rule.id()) && incident.kind() == Incident.Kind.BREACH)
                .map(incident -> incident.scope().pattern());
        return rule.scope()
                .topology()
                .map(List::of)
                .orElseGet(() -> Stream.concat(fleet.topologies().stream().map(FleetTopology::name), open)
                        .distinct()
                        .toList());
    }

    /** Only a silence rule that names a topology expects it to run, and not in the sandbox, where runs end. */
    private static RuleEvaluation unlisted(Rule rule, Fleet fleet) {
        boolean expected = rule.metric() == AlertMetric.SILENCE
                && rule.scope().historyKey().filter(key -> !key.isInSandbox()).isPresent();
        boolean none = rule.scope().topology().isEmpty() && fleet.topologies().isEmpty();
        return unreachable(Outcome.UNSEEN, fleet)
                .orElse(new RuleEvaluation(
                        expected ? Outcome.BAD : Outcome.GOOD, none ? "nothing is running" : "it is not running"));
    }

    private static RuleEvaluation ofCluster(Fleet fleet) {
        return unreachable(Outcome.BAD, fleet).orElse(new RuleEvaluation(Outcome.GOOD, "the cluster answers"));
    }

    private static Optional<RuleEvaluation> unreachable(Outcome outcome, Fleet fleet) {
        return fleet.unreachable()
                .map(why -> RuleEvaluation.of(outcome, Verdict.of(Verdict.Cause.CLUSTER_UNREACHABLE, why)));
    }

    /** A topology that the rule fires for is not told of again when it goes out of sight. */
    private static RuleEvaluation ofSight(Rule rule, Fleet fleet, List<Finding> findings) {
        List<Finding> unseen = findings.stream()
                .filter(finding -> finding.state() == RuleStatus.State.UNSEEN)
                .toList();
        if (fleet.unreachable().isEmpty() && !unseen.isEmpty()) {
            return new RuleEvaluation(
                    Outcome.BAD,
                    "cannot see " + unseen.get(0).subject().pattern()
                            + (unseen.size() > 1 ? " and %d more".formatted(unseen.size() - 1) : ""),
                    unseen.get(0).evaluation().verdict(),
                    Optional.empty(),
                    OptionalDouble.empty());
        }
        boolean seen = fleet.unreachable().isEmpty()
                && fleet.topologies().stream()
                        .filter(topology -> rule.scope().covers(topology.name()))
                        .noneMatch(topology -> topology.verdict().state() == Verdict.State.UNKNOWN);
        return new RuleEvaluation(seen ? Outcome.GOOD : Outcome.UNKNOWN, "nothing is out of sight");
    }

    /** Returns whether the incident is open. */
    private boolean apply(Rule rule, Incident incident, RuleEvaluation evaluation, Duration duration, Instant now) {
        RuleState state = Optional.ofNullable(lastStates.get(incident))
                .orElseGet(() -> new RuleState(incidents.isOpen(incident)));
        states.put(incident, state);
        if (state.update(evaluation.outcome(), now, duration) || hasWorsened(rule, incident, evaluation)) {
            Notice notice = new Notice(
                    rule,
                    incident,
                    state.isFiring() ? Notice.State.FIRING : Notice.State.RECOVERED,
                    now,
                    evaluation.evidence(),
                    evaluation.component(),
                    evaluation.value());
            HistoryEvent.Kind kind = state.isFiring() ? HistoryEvent.Kind.ALERTED : HistoryEvent.Kind.RECOVERED;
            incident.scope()
                    .historyKey()
                    .ifPresent(key -> history.mark(
                            key, new HistoryEvent(now, kind, "", notice.bodyWith(evaluation.summary()), false)));
            send(notice, incidents.add(notice, evaluation.summary()));
        }
        return state.isFiring();
    }

    /** A topology can be degraded for days, and that must not hide that it has begun to fail. */
    private boolean hasWorsened(Rule rule, Incident incident, RuleEvaluation evaluation) {
        return rule.metric() == AlertMetric.HEALTH
                && evaluation
                        .verdict()
                        .filter(verdict -> verdict.state() == Verdict.State.FAILING)
                        .isPresent()
                && incidents.isOpen(incident)
                && requireNonNull(incidents.entries().get(incident))
                        .summary()
                        .startsWith(RuleEvaluation.wordFor(Verdict.State.DEGRADED));
    }

    private void resend(Rule rule, Incident incident, IncidentLog.Entry entry) {
        if (!entry.settled()) {
            Notice.State state = entry.open() ? Notice.State.FIRING : Notice.State.RECOVERED;
            Instant at = Instant.ofEpochMilli(entry.atMillis());
            send(
                    new Notice(rule, incident, state, at, entry.summary(), Optional.empty(), OptionalDouble.empty()),
                    entry);
        }
    }

    private void send(Notice notice, IncidentLog.Entry entry) {
        notices.send(notice, () -> incidents.settle(entry));
    }

    private MetricReader readerOf(FleetTopology topology) {
        return readers.computeIfAbsent(topology.name(), name -> new MetricReader());
    }
}
