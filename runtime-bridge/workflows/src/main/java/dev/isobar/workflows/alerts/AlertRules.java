package dev.isobar.workflows.alerts;

import dev.isobar.cluster.alert.AlertScheduler;
import dev.isobar.cluster.alert.ClusterWatch;
import dev.isobar.cluster.alert.Desktop;
import dev.isobar.cluster.alert.IncidentLog;
import dev.isobar.cluster.alert.Notice;
import dev.isobar.cluster.alert.NoticeOutlet;
import dev.isobar.cluster.alert.NoticeSender;
import dev.isobar.cluster.alert.Rule;
import dev.isobar.cluster.alert.RuleFile;
import dev.isobar.cluster.alert.RuleScope;
import dev.isobar.cluster.alert.RuleStatus;
import dev.isobar.cluster.alert.Webhooks;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.fleet.FleetWatch;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.workflows.clusters.Clusters;
import dev.isobar.workflows.sandbox.SandboxOnDemand;
import java.net.URI;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Saves, removes, tests and applies alert rules. Every method but {@link #watch} blocks. */
public record AlertRules(
        RuleFile file,
        Desktop desktop,
        Webhooks webhooks,
        History history,
        SandboxOnDemand sandbox,
        Clusters clusters) {
    /** A rule, and the evidence of its open incidents. */
    public record Listed(Rule rule, Optional<String> firing) {}

    /** The running evaluation of the rules. Close it to stop. */
    public record Watch(AlertScheduler scheduler, NoticeSender sender) implements AutoCloseable {
        @Override
        public void close() {
            // The scheduler still holds the incidents, so that a notice which arrives now is noted as sent.
            sender.close();
            scheduler.close();
        }
    }

    /**
     * Starts to apply the rules, and to deliver their notices. The listeners are called on other threads.
     *
     * @param whole the clusters of which to watch and record every topology, and the only ones whose rules apply. With
     *     none, all rules apply, and only the topologies that they cover are watched
     * @param undelivered gets a notice that could not be delivered, with the reason
     */
    public Watch watch(
            Set<String> whole,
            Consumer<Notice> notices,
            BiConsumer<Notice, String> undelivered,
            Consumer<AlertScheduler.Statuses> statuses) {
        NoticeSender sender = new NoticeSender(desktop, webhooks, undelivered);
        NoticeOutlet deliver = (notice, settled) -> {
            notices.accept(notice);
            sender.send(notice, settled);
        };
        AlertScheduler scheduler = new AlertScheduler(
                file,
                whole,
                cluster -> new ClusterWatch(
                        cluster,
                        whole.isEmpty() ? ClusterWatch.Coverage.RULES : ClusterWatch.Coverage.ALL,
                        new ClusterResolver(cluster, sandbox, clusters),
                        file.incidents(),
                        history,
                        InstantSource.system(),
                        deliver),
                FleetWatch.INTERVAL,
                statuses);
        return new Watch(scheduler, sender);
    }

    /** Each rule, with what it fires for, if it does in any process. */
    public List<Listed> list() throws ClusterException {
        return file.load().stream()
                .map(rule -> new Listed(
                        rule,
                        IncidentLog.of(rule.scope().cluster(), file.incidents())
                                .firing(rule)
                                .map(RuleStatus::evidence)))
                .toList();
    }

    /** The rule with this id, or the only one whose id starts so. */
    public Rule find(String id) throws ClusterException {
        List<Rule> rules = file.load();
        List<Rule> alike = rules.stream()
                .filter(rule -> !id.isEmpty() && rule.id().startsWith(id))
                .toList();
        return rules.stream()
                .filter(rule -> rule.id().equals(id))
                .findFirst()
                .or(() -> alike.stream().filter(any -> alike.size() == 1).findFirst())
                .orElseThrow(() -> new ClusterException("%s \"%s\". isobar alert list shows the ids."
                        .formatted(
                                alike.isEmpty() ? "There is no rule" : "Several rules have an id that starts with",
                                id)));
    }

    /** Why this process could not call the webhook. */
    public Optional<String> webhookFault(String name) {
        try {
            webhooks.find(name);
            return Optional.empty();
        } catch (ClusterException missing) {
            return Optional.ofNullable(missing.getMessage());
        }
    }

    /** The components that a rule can name, as far as the history knows them. None for a whole cluster. */
    public List<String> components(RuleScope scope) throws ClusterException {
        if (scope.historyKey().isEmpty()) {
            return List.of();
        }
        return history.upTo(scope.historyKey().get(), History.END_OF_TIME).stream()
                .flatMap(live -> live.components().stream())
                .map(LiveComponent::id)
                .toList();
    }

    /** As {@link #put}, but refuses a rule whose webhook has no address in this process. */
    public void save(Rule rule, Optional<URI> address) throws ClusterException {
        if (rule.webhook().isPresent() && address.isEmpty()) {
            webhooks.find(rule.webhook().get());
        }
        put(rule, address);
    }

    /** Adds the rule, or replaces the one with its id. {@code address} is a new one for its webhook. */
    public void put(Rule rule, Optional<URI> address) throws ClusterException {
        Optional<Rule> before = file.load().stream()
                .filter(other -> other.id().equals(rule.id()))
                .findFirst();
        if (rule.webhook().isPresent() && address.isPresent()) {
            webhooks.save(rule.webhook().get(), address.get());
        }
        file.put(rule);
        if (before.isPresent()) {
            forgetUnusedWebhook(before.get());
        }
    }

    public void remove(Rule rule) throws ClusterException {
        file.remove(rule);
        forgetUnusedWebhook(rule);
    }

    /** Sends a test notice wherever the rule says, and returns the outcome as a message. */
    public String test(Rule rule, Optional<URI> address) throws ClusterException, InterruptedException {
        Notice notice = Notice.test(rule, Instant.now());
        List<String> outcomes = new ArrayList<>();
        if (rule.webhook().isPresent()) {
            String name = rule.webhook().get();
            webhooks.deliverOnce(name, address.isPresent() ? address.get() : webhooks.find(name), notice);
            outcomes.add("The webhook took the test.");
        }
        if (rule.desktop()) {
            desktop.show(notice.title(), notice.body());
            outcomes.add("The desktop took the test.");
        }
        return outcomes.isEmpty()
                ? "There is nothing to test: this rule tells neither the desktop nor a webhook."
                : String.join(" ", outcomes);
    }

    private void forgetUnusedWebhook(Rule rule) throws ClusterException {
        if (file.load().stream().noneMatch(other -> other.webhook().equals(rule.webhook()))) {
            rule.webhook().ifPresent(webhooks::forget);
        }
    }
}
