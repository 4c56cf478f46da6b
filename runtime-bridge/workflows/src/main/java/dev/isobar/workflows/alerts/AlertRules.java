package dev.isobar.workflows.alerts;

import dev.isobar.cluster.alert.AlertScheduler;
import dev.isobar.cluster.alert.Desktop;
import dev.isobar.cluster.alert.Notice;
import dev.isobar.cluster.alert.NoticeSender;
import dev.isobar.cluster.alert.Rule;
import dev.isobar.cluster.alert.RuleChecker;
import dev.isobar.cluster.alert.RuleFile;
import dev.isobar.cluster.alert.Webhooks;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.workflows.clusters.Clusters;
import dev.isobar.workflows.sandbox.SandboxOnDemand;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
    private static final Duration INTERVAL = Duration.ofSeconds(5);

    /** The running evaluation of the rules. Close it to stop. */
    public record Watch(AlertScheduler scheduler, NoticeSender sender) implements AutoCloseable {
        @Override
        public void close() {
            scheduler.close();
            sender.close();
        }
    }

    /**
     * Starts to apply the rules, and to deliver their notices. The listeners are called on other threads.
     *
     * @param undelivered gets a notice that could not be delivered, with the reason
     */
    public Watch watch(
            Consumer<Notice> notices,
            BiConsumer<Notice, String> undelivered,
            Consumer<AlertScheduler.Statuses> statuses) {
        NoticeSender sender = new NoticeSender(desktop, webhooks, undelivered);
        Consumer<Notice> deliver = notices.andThen(sender);
        AlertScheduler scheduler = new AlertScheduler(
                file,
                key -> new RuleChecker(
                        key, new ClusterResolver(key, sandbox, clusters), history, InstantSource.system(), deliver),
                INTERVAL,
                statuses);
        return new Watch(scheduler, sender);
    }

    /** The components that a rule on this topology can name, as far as its history knows them. */
    public List<String> components(HistoryKey topology) throws ClusterException {
        return history.upTo(topology, History.END_OF_TIME).stream()
                .flatMap(live -> live.components().stream())
                .map(LiveComponent::id)
                .toList();
    }

    /** Puts {@code rule} in the place of {@code before}. {@code address} is a new one for its webhook. */
    public void save(Rule before, Rule rule, Optional<URI> address) throws ClusterException {
        if (rule.webhook().isPresent()) {
            if (address.isPresent()) {
                webhooks.save(rule.webhook().get(), address.get());
            }
            webhooks.find(rule.webhook().get());
        }
        file.put(rule);
        forgetUnusedWebhook(before);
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
            webhooks.test(name, address.isPresent() ? address.get() : webhooks.find(name), notice);
            outcomes.add("The webhook took the test.");
        }
        if (rule.desktop()) {
            desktop.show(notice.title(), notice.body());
            outcomes.add("The desktop took the test.");
        }
        return outcomes.isEmpty()
                ? "There is nothing to test: this rule shows only in the window."
                : String.join(" ", outcomes);
    }

    private void forgetUnusedWebhook(Rule rule) throws ClusterException {
        if (file.load().stream().noneMatch(other -> other.webhook().equals(rule.webhook()))) {
            rule.webhook().ifPresent(webhooks::forget);
        }
    }
}
