package dev.isobar.cluster.alert;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.NoSuchTopologyException;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.Mark;
import dev.isobar.cluster.history.Recording;
import dev.isobar.cluster.history.Subject;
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

/** Watches whatever runs under one name, from one deploy to the next, records it and applies its rules. For one thread at a time. */
public final class Guard {
    private final Subject subject;
    private final Poller.Question<Cluster> connect;
    private final History history;
    private final InstantSource clock;
    private final Consumer<Notice> notices;
    private final Gauge gauge = new Gauge();
    private final Map<String, Alarm> alarms = new HashMap<>();
    private @Nullable Run run;

    private record Run(Cluster cluster, TopologyWatch watch, Recording recording) {}

    /** {@code connect} is asked before each look, and gives the same object while the way to the cluster is the same. */
    public Guard(
            Subject subject,
            Poller.Question<Cluster> connect,
            History history,
            InstantSource clock,
            Consumer<Notice> notices) {
        this.subject = subject;
        this.connect = connect;
        this.history = history;
        this.clock = clock;
        this.notices = notices;
    }

    /** Reads the topology once, and gives notice of each rule that fires or recovers. */
    public List<Standing> look(List<Rule> rules) {
        Function<Rule, Finding> findings = find();
        Instant now = clock.instant();
        alarms.keySet().retainAll(rules.stream().map(Rule::id).collect(Collectors.toSet()));
        return rules.stream()
                .map(rule -> apply(rule, findings.apply(rule), now))
                .toList();
    }

    private Function<Rule, Finding> find() {
        try {
            LiveTopology live = read();
            gauge.see(live);
            return rule -> gauge.measure(rule, live);
        } catch (NoSuchTopologyException gone) {
            if (run != null) {
                run.recording().gone(clock.instant());
                run = null;
            }
            return this::whileNotRunning;
        } catch (ClusterException | RuntimeException failure) {
            return subject.isInSandbox()
                    ? this::whileNotRunning
                    : rule -> Finding.of(
                            rule.measure() == Measure.SILENCE ? Finding.Verdict.BAD : Finding.Verdict.UNKNOWN,
                            "the cluster cannot be read");
        }
    }

    /** Only silence is left to be bad, and not in the sandbox, where a trial is meant to end. */
    private Finding whileNotRunning(Rule rule) {
        return Finding.of(
                rule.measure() == Measure.SILENCE && !subject.isInSandbox()
                        ? Finding.Verdict.BAD
                        : Finding.Verdict.GOOD,
                "it is not running");
    }

    private LiveTopology read() throws ClusterException {
        Cluster cluster = connect.ask();
        if (run == null || !run.cluster().equals(cluster)) {
            run = new Run(
                    cluster,
                    new TopologyWatch(cluster, cluster.find(subject.topology()).id()),
                    history.record(subject));
        }
        LiveTopology live = run.watch().refresh();
        run.recording().see(live);
        return live;
    }

    private Standing apply(Rule rule, Finding finding, Instant now) {
        Alarm alarm = alarms.computeIfAbsent(rule.id(), id -> new Alarm());
        if (alarm.take(finding.verdict(), now, rule.duration())) {
            Notice notice = new Notice(
                    rule,
                    alarm.isFiring() ? Notice.State.FIRING : Notice.State.RECOVERED,
                    now,
                    finding.evidence(),
                    finding.component(),
                    finding.value());
            history.mark(
                    subject,
                    new Mark(
                            now, alarm.isFiring() ? Mark.Kind.ALERTED : Mark.Kind.RECOVERED, "", notice.body(), false));
            notices.accept(notice);
        }
        Standing.State unfired = switch (finding.verdict()) {
            case GOOD -> Standing.State.QUIET;
            case BAD -> Standing.State.PENDING;
            case UNKNOWN -> Standing.State.UNKNOWN;
        };
        return new Standing(rule, alarm.isFiring() ? Standing.State.FIRING : unfired, finding.evidence());
    }
}
