package dev.isobar.workflows.watch;

import dev.isobar.cluster.alert.AlertScheduler;
import dev.isobar.cluster.alert.ClusterWatch;
import dev.isobar.cluster.alert.Notice;
import dev.isobar.cluster.alert.Rule;
import dev.isobar.cluster.alert.RuleStatus;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.workflows.alerts.AlertRules;
import dev.isobar.workflows.watch.Exposition.Labels;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Watches whole clusters with no window: it records their history, applies their rules and serves their metrics. */
public final class Watcher implements AutoCloseable {
    private final AlertRules rules;
    private final Consumer<String> notes;
    private final AtomicLong undelivered = new AtomicLong();
    private final Optional<MetricsServer> server;
    private final AlertRules.Watch watch;
    private volatile AlertScheduler.Statuses last = AlertScheduler.Statuses.NONE;
    private Optional<List<Rule>> toldRules = Optional.empty();
    /** By what each is about. */
    private Map<String, String> toldFaults = Map.of();

    /**
     * Starts at once. The listeners are called on other threads.
     *
     * @param clusters each a profile's name, or the address of a Storm UI
     * @param notes gets a sentence when something goes wrong with the watch itself, and when that is over
     */
    public Watcher(
            AlertRules rules,
            Set<String> clusters,
            Optional<InetSocketAddress> metrics,
            Consumer<Notice> notices,
            Consumer<String> notes)
            throws ClusterException {
        this.rules = rules;
        this.notes = notes;
        // A file that cannot be read now has no earlier rules to fall back on.
        rules.file().load();
        server = metrics.isEmpty() ? Optional.empty() : Optional.of(new MetricsServer(metrics.get(), this::write));
        notes.accept("Watching " + String.join(", ", clusters) + "."
                + server.map(started -> " Metrics are at " + started.url()).orElse(""));
        watch = rules.watch(clusters, notices, this::noteUndelivered, this::take);
    }

    @Override
    public void close() {
        server.ifPresent(MetricsServer::close);
        watch.close();
    }

    private void noteUndelivered(Notice notice, String why) {
        undelivered.incrementAndGet();
        notes.accept("\"%s\" was not delivered. %s".formatted(notice.title(), why));
    }

    private void take(AlertScheduler.Statuses now) {
        last = now;
        noteRules(now.statuses().stream().map(RuleStatus::rule).toList());
        Map<String, String> faults = new LinkedHashMap<>();
        now.fault().ifPresent(why -> faults.put("the rules file", why + " The last rules stay in force."));
        rules.history().fault().ifPresent(why -> faults.put("the history", why));
        for (ClusterWatch.Result result : now.clusters()) {
            result.fleet().unreachable().ifPresent(why -> faults.put("the cluster " + result.cluster(), why));
            result.fault().ifPresent(why -> faults.put("the incidents of " + result.cluster(), why));
        }
        faults.forEach((subject, why) -> {
            if (!toldFaults.containsKey(subject)) {
                notes.accept("Trouble with %s: %s".formatted(subject, why));
            }
        });
        toldFaults.keySet().stream()
                .filter(subject -> !faults.containsKey(subject))
                .forEach(subject -> notes.accept("The trouble with %s is over.".formatted(subject)));
        toldFaults = faults;
    }

    /** A webhook with no address is told of now, and not only when an alert is lost. */
    private void noteRules(List<Rule> inForce) {
        if (!toldRules.equals(Optional.of(inForce))) {
            toldRules = Optional.of(inForce);
            notes.accept("Alert rules in force: %d.".formatted(inForce.size()));
            inForce.stream()
                    .flatMap(rule -> rule.webhook().stream())
                    .distinct()
                    .flatMap(name -> rules.webhookFault(name).stream())
                    .forEach(notes);
        }
    }

    private void write(Exposition out) {
        AlertScheduler.Statuses now = last;
        new FleetMetrics(out, now.clusters(), Instant.now()).write();
        out.gauge("alert_firing", "1 while the rule fires for any topology.");
        for (RuleStatus status : now.statuses()) {
            Rule rule = status.rule();
            out.flag(
                    Labels.NONE
                            .and("cluster", rule.scope().cluster())
                            .and("topology", rule.scope().pattern())
                            .and("rule", rule.id())
                            .and("measure", rule.metric().key()),
                    status.state() == RuleStatus.State.FIRING);
        }
        out.counter("notices_undelivered_total", "The notices that were given up on.");
        out.sample(Labels.NONE, (double) undelivered.get());
        out.gauge("rules_up", "1 while the rules file can be read.");
        out.flag(Labels.NONE, now.fault().isEmpty());
        out.gauge("history_up", "1 while the history can be written.");
        out.flag(Labels.NONE, rules.history().fault().isEmpty());
    }
}
