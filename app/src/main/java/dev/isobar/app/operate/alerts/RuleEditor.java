package dev.isobar.app.operate.alerts;

import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.dialog.FormDialog;
import dev.isobar.cluster.alert.AlertMetric;
import dev.isobar.cluster.alert.Rule;
import dev.isobar.cluster.alert.RuleScope;
import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.workflows.alerts.AlertRules;
import java.net.URI;
import java.util.List;
import java.util.Optional;

/** Adds, edits, tests and removes alert rules. */
record RuleEditor(AlertRules rules, Dialogs dialogs, Background background, Runnable onChange) {
    void add(HistoryKey historyKey) {
        edit(new Rule(
                Rule.newId(),
                RuleScope.of(historyKey),
                AlertMetric.HEALTH,
                Optional.empty(),
                0,
                Rule.USUAL_DURATION,
                true,
                Optional.empty()));
    }

    /**
     * The component names come from the history. A rule does not need them, so the form also opens if reading them
     * fails.
     */
    void edit(Rule rule) {
        background.run(
                () -> rules.components(rule.scope()),
                components -> show(rule, components),
                failure -> show(rule, List.of()));
    }

    void remove(Rule rule) {
        dialogs.ask(
                "Remove this rule?",
                rule.scope().title() + ": " + rule.sentence() + ".",
                new Dialogs.Answer(
                        "Remove",
                        () -> dialogs.attempt(
                                "Cannot remove the rule",
                                () -> {
                                    rules.remove(rule);
                                    return rule;
                                },
                                removed -> onChange.run())));
    }

    private void show(Rule start, List<String> components) {
        RuleForm form = new RuleForm(start, components);
        FormDialog dialog = dialogs.form("Alert rule", "Save", form);
        dialog.offer("Test", () -> {
                    form.tell("");
                    Rule rule = form.rule();
                    Optional<URI> address = form.address();
                    dialog.work("Testing", () -> rules.test(rule, address), outcome -> {
                        form.tell(outcome);
                        dialog.fit();
                    });
                })
                .onConfirm(() -> {
                    Rule rule = form.rule();
                    Optional<URI> address = form.address();
                    dialog.work(
                            "Saving",
                            () -> {
                                rules.save(rule, address);
                                return rule;
                            },
                            saved -> {
                                dialog.close();
                                onChange.run();
                            });
                })
                .show(form.firstField());
    }
}
