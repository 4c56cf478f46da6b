package dev.isobar.cluster.alert;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.alert.RuleEvaluation.Verdict;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.NoSuchTopologyException;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.HistoryEvent;
import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.cluster.history.Recording;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.Poller;
import dev.isobar.cluster.live.TopologyWatch;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads the topology with a given name across redeploys, records its history and applies its rules. Not thread-safe.
 */
public final class RuleChecker {
    private final HistoryKey historyKey;
    private final Poller.Question<Cluster> connect;
    private final History history;
    private final InstantSource clock;
    private final Consumer<Notice> notices;
    private final MetricReader reader = new MetricReader();
    private final Map<String, RuleState> states = new HashMap<>();
    private @Nullable Run run;

    private record Run(Cluster cluster, TopologyWatch watch, Recording recording) {}

    /**
     * {@code connect} is called before each check, and must return the same object until the cluster's profile changes.
     */
    public RuleChecker(
            HistoryKey historyKey,
            Poller.Question<Cluster> connect,
            History history,
            InstantSource clock,
            Consumer<Notice> notices) {
        this.historyKey = historyKey;
        this.connect = connect;
        this.history = history;
        this.clock = clock;
        this.notices = notices;
    }

    /** Reads the topology once, and sends a notice for each rule that fires or recovers. */
    public List<RuleStatus> check(List<Rule> rules) {
        Function<Rule, RuleEvaluation> evaluator = readEvaluator();
        Instant now = clock.instant();
        states.keySet().retainAll(rules.stream().map(Rule::id).collect(Collectors.toSet()));
        return rules.stream()
                .map(rule -> apply(rule, evaluator.apply(rule), now))
                .toList();
    }

    private Function<Rule, RuleEvaluation> readEvaluator() {
        try {
            LiveTopology live = read();
            reader.update(live);
            return rule -> reader.evaluate(rule, live);
        } catch (NoSuchTopologyException gone) {
            if (run != null) {
                run.recording().gone(clock.instant());
                run = null;
            }
            return this::whileNotRunning;
        } catch (ClusterException | RuntimeException failure) {
            return historyKey.isInSandbox() ? this::whileNotRunning : RuleChecker::whileUnreadable;
        }
    }

    private static RuleEvaluation whileUnreadable(Rule rule) {
        Verdict verdict = rule.metric() == AlertMetric.SILENCE ? Verdict.BAD : Verdict.UNKNOWN;
        return new RuleEvaluation(verdict, "the cluster cannot be read");
    }

    /** With no topology running, only a silence rule fires, and not in the sandbox, where runs are expected to end. */
    private RuleEvaluation whileNotRunning(Rule rule) {
        boolean fires = rule.metric() == AlertMetric.SILENCE && !historyKey.isInSandbox();
        return new RuleEvaluation(fires ? Verdict.BAD : Verdict.GOOD, "it is not running");
    }

    private LiveTopology read() throws ClusterException {
        Cluster cluster = connect.ask();
        if (run == null || !run.cluster().equals(cluster)) {
            String id = cluster.find(historyKey.topology()).id();
            run = new Run(cluster, new TopologyWatch(cluster, id), history.record(historyKey));
        }
        LiveTopology live = run.watch().refresh();
        run.recording().see(live);
        return live;
    }

    private RuleStatus apply(Rule rule, RuleEvaluation evaluation, Instant now) {
        RuleState state = states.computeIfAbsent(rule.id(), id -> new RuleState());
        if (state.update(evaluation.verdict(), now, rule.duration())) {
            Notice.State change = state.isFiring() ? Notice.State.FIRING : Notice.State.RECOVERED;
            Notice notice =
                    new Notice(rule, change, now, evaluation.evidence(), evaluation.component(), evaluation.value());
            HistoryEvent.Kind kind = state.isFiring() ? HistoryEvent.Kind.ALERTED : HistoryEvent.Kind.RECOVERED;
            history.mark(historyKey, new HistoryEvent(now, kind, "", notice.body(), false));
            notices.accept(notice);
        }
        RuleStatus.State unfired = switch (evaluation.verdict()) {
            case GOOD -> RuleStatus.State.QUIET;
            case BAD -> RuleStatus.State.PENDING;
            case UNKNOWN -> RuleStatus.State.UNKNOWN;
        };
        return new RuleStatus(rule, state.isFiring() ? RuleStatus.State.FIRING : unfired, evaluation.evidence());
    }
}
