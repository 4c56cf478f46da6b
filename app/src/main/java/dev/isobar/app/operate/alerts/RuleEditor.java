package dev.isobar.app.operate.alerts;

import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.dialog.FormDialog;
import dev.isobar.cluster.alert.AlertMetric;
import dev.isobar.cluster.alert.Desktop;
import dev.isobar.cluster.alert.Notice;
import dev.isobar.cluster.alert.Rule;
import dev.isobar.cluster.alert.RuleFile;
import dev.isobar.cluster.alert.Webhooks;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.cluster.live.LiveComponent;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Adds, changes, tries and removes rules. */
record RuleEditor(
        RuleFile file,
        History history,
        Desktop desktop,
        Webhooks webhooks,
        Dialogs dialogs,
        Background background,
        Runnable onChange) {
    private static final Duration USUAL_DURATION = Duration.ofSeconds(30);

    void add(HistoryKey historyKey) {
        edit(new Rule(
                UUID.randomUUID().toString(),
                historyKey,
                AlertMetric.ERRORS,
                Optional.empty(),
                0,
                USUAL_DURATION,
                true,
                Optional.empty()));
    }

    /** A rule needs no history, so the form opens also where that cannot name the components. */
    void edit(Rule rule) {
        background.run(
                () -> history.upTo(rule.historyKey(), History.END_OF_TIME).stream()
                        .flatMap(live -> live.components().stream())
                        .map(LiveComponent::id)
                        .toList(),
                components -> show(rule, components),
                failure -> show(rule, List.of()));
    }

    void remove(Rule rule) {
        dialogs.ask(
                "Remove this rule?",
                rule.historyKey().title() + ": " + rule.sentence() + ".",
                new Dialogs.Answer(
                        "Remove",
                        () -> background.run(
                                () -> {
                                    file.remove(rule);
                                    forgetUnusedWebhook(rule);
                                    return rule;
                                },
                                removed -> onChange.run(),
                                failure -> dialogs.fail("Cannot remove the rule", failure))));
    }

    private void show(Rule start, List<String> components) {
        RuleForm form = new RuleForm(start, components);
        FormDialog dialog = new FormDialog(
                dialogs, background, "Alert rule for " + start.historyKey().title(), "Save", form);
        dialog.offer("Test", () -> {
                    form.tell("");
                    Rule rule = form.rule();
                    Optional<URI> address = form.address();
                    dialog.work("Testing", () -> test(rule, address), outcome -> {
                        form.tell(outcome);
                        dialog.fit();
                    });
                })
                .onConfirm(() -> {
                    Rule rule = form.rule();
                    Optional<URI> address = form.address();
                    dialog.work("Saving", () -> save(start, rule, address), saved -> {
                        dialog.close();
                        onChange.run();
                    });
                })
                .show(form.first());
    }

    private String test(Rule rule, Optional<URI> address) throws ClusterException, InterruptedException {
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

    private Rule save(Rule before, Rule rule, Optional<URI> address) throws ClusterException {
        if (rule.webhook().isPresent()) {
            if (address.isPresent()) {
                webhooks.save(rule.webhook().get(), address.get());
            }
            webhooks.find(rule.webhook().get());
        }
        file.put(rule);
        forgetUnusedWebhook(before);
        return rule;
    }

    private void forgetUnusedWebhook(Rule rule) throws ClusterException {
        if (file.load().stream().noneMatch(other -> other.webhook().equals(rule.webhook()))) {
            rule.webhook().ifPresent(webhooks::forget);
        }
    }
}
