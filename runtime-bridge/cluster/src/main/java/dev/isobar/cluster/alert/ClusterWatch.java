package dev.isobar.cluster.alert;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.fleet.Fleet;
import dev.isobar.cluster.fleet.FleetRecorder;
import dev.isobar.cluster.fleet.FleetWatch;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.cluster.live.Poller;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads one cluster's topologies, records their history and applies the cluster's rules. Of the processes that share a
 * home, only one applies the rules, and another takes over when that one ends. For one poller, and {@link #close()}.
 */
public final class ClusterWatch implements AutoCloseable {
    /** Which topologies are read. */
    public enum Coverage {
        ALL,
        /** Those that a rule covers, and none while another process applies the rules. */
        RULES
    }

    /**
     * The outcome of one poll.
     *
     * @param fault why the rules are not being applied, or incidents not saved
     */
    public record Result(String cluster, Instant at, Fleet fleet, List<RuleStatus> statuses, Optional<String> fault) {}

    private static final Fleet NOTHING = new Fleet(List.of(), Optional.empty());

    private final String name;
    private final Coverage coverage;
    private final Poller.Question<Cluster> connect;
    private final IncidentLog incidents;
    private final InstantSource clock;
    private final FleetRecorder recorder;
    private final RuleChecker checker;
    private List<Rule> rules = List.of();
    private Fleet last = NOTHING;
    private @Nullable Cluster cluster;
    private @Nullable FleetWatch watch;
    private boolean closed;

    /**
     * @param name as a {@link HistoryKey} has it
     * @param connect called at each poll; it must return the same object until the cluster's profile changes
     * @param incidentFolder see {@link RuleFile#incidents()}
     */
    public ClusterWatch(
            String name,
            Coverage coverage,
            Poller.Question<Cluster> connect,
            Path incidentFolder,
            History history,
            InstantSource clock,
            NoticeOutlet notices) {
        this.name = name;
        this.coverage = coverage;
        this.connect = connect;
        this.incidents = IncidentLog.of(name, incidentFolder);
        this.clock = clock;
        this.recorder = new FleetRecorder(name, history);
        this.checker = new RuleChecker(incidents, history, notices);
    }

    /** {@code clusterRules} is absent until the rules have been read, so that a damaged file ends no incident. */
    public Result poll(Optional<List<Rule>> clusterRules) {
        rules = clusterRules.orElse(List.of());
        boolean checks = clusterRules.isPresent() && acquire();
        last = checks || coverage == Coverage.ALL ? read() : NOTHING;
        try {
            return apply(last, checks);
        } catch (RuntimeException unexpected) {
            // The poller would repeat the last result, and the rules would look quiet while nothing checks them.
            String fault = "The rules could not be applied: " + unexpected;
            List<RuleStatus> unknown = rules.stream()
                    .map(rule -> new RuleStatus(rule, RuleStatus.State.UNKNOWN, fault))
                    .toList();
            return new Result(name, clock.instant(), last, unknown, Optional.of(fault));
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        recorder.close();
        incidents.close();
    }

    private synchronized boolean acquire() {
        return !closed && incidents.acquire();
    }

    private synchronized Result apply(Fleet fleet, boolean checks) {
        Instant now = clock.instant();
        if (!closed) {
            recorder.see(fleet, this::isCovered, now);
        }
        List<RuleStatus> statuses = checks && !closed
                ? checker.check(fleet, rules, now)
                : rules.stream().map(this::checkedElsewhere).toList();
        return new Result(name, now, fleet, statuses, incidents.fault());
    }

    private RuleStatus checkedElsewhere(Rule rule) {
        return incidents
                .firing(rule)
                .orElse(new RuleStatus(
                        rule, RuleStatus.State.UNKNOWN, "another window, or isobar watch, is checking it"));
    }

    private Fleet read() {
        Fleet fleet;
        try {
            Cluster now = connect.ask();
            if (watch == null || !now.equals(cluster)) {
                cluster = now;
                watch = new FleetWatch(now, this::isCovered, clock);
            }
            fleet = watch.refresh();
        } catch (ClusterException failure) {
            fleet = last.unseen(String.valueOf(failure.getMessage()));
        } catch (RuntimeException unexpected) {
            fleet = last.unseen("The cluster's answer could not be used: " + unexpected);
        }
        // A sandbox that does not answer has ended, and its runs with it.
        return fleet.unreachable().isPresent() && name.equals(HistoryKey.SANDBOX) ? NOTHING : fleet;
    }

    private boolean isCovered(String topology) {
        return coverage == Coverage.ALL
                || rules.stream().anyMatch(rule -> rule.scope().covers(topology));
    }
}
