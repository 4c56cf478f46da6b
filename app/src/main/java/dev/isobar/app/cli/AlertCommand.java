package dev.isobar.app.cli;

import dev.isobar.cluster.alert.AlertMetric;
import dev.isobar.cluster.alert.Desktop;
import dev.isobar.cluster.alert.Rule;
import dev.isobar.cluster.alert.RuleScope;
import dev.isobar.cluster.alert.Webhooks;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.cluster.http.Http;
import dev.isobar.workflows.Workflows;
import dev.isobar.workflows.alerts.AlertRules;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "alert", description = "Manages the alert rules, which isobar watch and the window apply.")
final class AlertCommand extends Subcommand {
    record Listing(List<Line> rules) {}

    record Line(
            String id,
            String cluster,
            @Nullable String topology,
            String measure,
            @Nullable String component,
            double threshold,
            long seconds,
            boolean desktop,
            @Nullable String webhook,
            @Nullable String firing) {}

    /** A new rule. */
    static final class NewRule {
        @ArgGroup(multiplicity = "1")
        ClusterOptions where = new ClusterOptions();

        @Parameters(
                paramLabel = "TOPOLOGY",
                arity = "0..1",
                description = "A topology's name. By default, every topology of the cluster.")
        String topology = "*";

        @Option(
                names = "--on",
                paramLabel = "MEASURE",
                description =
                        "health (the default), restarts, lag, heap, errors, failures, latency, capacity or silence.")
        AlertMetric metric = AlertMetric.HEALTH;

        @Option(
                names = "--threshold",
                paramLabel = "N",
                description = "Fires above this or, for silence, at or below it.")
        @Nullable
        Double threshold;

        @Option(names = "--component", paramLabel = "ID", description = "By default, the worst one.")
        @Nullable
        String component;

        @Option(
                names = "--for",
                paramLabel = "TIME",
                description = "How long the condition must hold. By default, 30s.")
        Duration duration = Rule.USUAL_DURATION;

        @Option(
                names = "--webhook",
                paramLabel = "NAME",
                description = "Calls the webhook whose address is in ISOBAR_WEBHOOK_NAME, or in the keychain.")
        @Nullable
        String webhook;

        @Option(
                names = "--ask-address",
                description =
                        "Reads the webhook's address from the terminal or standard input, and keeps it in the keychain.")
        boolean askAddress;

        @Option(names = "--desktop", description = "Also shows a desktop notification.")
        boolean desktop;

        @Option(names = "--id", paramLabel = "ID", description = "Names the rule, and replaces one that has this id.")
        String id = Rule.newId();

        Rule on(String cluster) {
            if (id.isBlank() || topology.isBlank()) {
                throw new IllegalArgumentException("Neither a rule's id nor its topology can be empty.");
            }
            return new Rule(
                    id,
                    RuleScope.parse(cluster, topology),
                    metric,
                    Optional.ofNullable(component),
                    threshold == null ? metric.usualThreshold() : threshold,
                    duration,
                    desktop,
                    Optional.ofNullable(webhook));
        }
    }

    @Override
    public Integer call() throws UsageException {
        throw new UsageException("Say what to do: isobar alert add, list, remove or test.");
    }

    @Command(description = "Adds a rule, and prints its id.")
    void add(@Mixin NewRule options) throws Exception {
        String cluster = cluster(options.where);
        Rule rule = UsageException.ifRefused(() -> options.on(cluster));
        Optional<URI> address = options.askAddress ? Optional.of(askAddress(rule)) : Optional.empty();
        withRules(rules -> {
            rules.put(rule, address);
            console.print(rule.id());
            console.note("Saved for %s. %s.".formatted(rule.scope().title(), rule.sentence()));
            rule.webhook()
                    .flatMap(rules::webhookFault)
                    .ifPresent(why -> console.note(why + " isobar watch needs it to deliver the notices."));
        });
    }

    @Command(description = "Lists the rules, and what each fires for.")
    void list(@Option(names = "--json", description = "Prints one JSON document.") boolean json) throws Exception {
        withRules(rules -> {
            List<AlertRules.Listed> all = rules.list();
            if (json) {
                console.json(new Listing(all.stream().map(AlertCommand::line).toList()));
                return;
            }
            ConsoleTable table = new ConsoleTable(6, "ID", "CLUSTER", "TOPOLOGY", "RULE", "TELLS", "FIRING");
            all.forEach(listed -> table.add(
                    listed.rule().id(),
                    listed.rule().scope().cluster(),
                    listed.rule().scope().pattern(),
                    listed.rule().sentence(),
                    String.join(", ", listed.rule().destinations()),
                    listed.firing().orElse("")));
            console.print(all.isEmpty() ? "There are no rules. isobar alert add makes one." : table.toString());
        });
    }

    @Command(description = "Removes a rule.")
    void remove(@Parameters(paramLabel = "ID", description = "The rule's id, or its start.") String id)
            throws Exception {
        withRules(rules -> {
            Rule rule = rules.find(id);
            rules.remove(rule);
            console.print("Removed from %s: %s.".formatted(rule.scope().title(), rule.sentence()));
        });
    }

    @Command(description = "Sends a test notice wherever a rule says.")
    void test(@Parameters(paramLabel = "ID", description = "The rule's id, or its start.") String id) throws Exception {
        withRules(rules -> console.print(rules.test(rules.find(id), Optional.empty())));
    }

    private interface RuleWork {
        void with(AlertRules rules) throws Exception;
    }

    private void withRules(RuleWork work) throws Exception {
        try (Workflows workflows = environment().workflows()) {
            work.with(workflows.alertRules(Desktop.system()));
        }
    }

    private String cluster(ClusterOptions where) throws UsageException, ClusterException {
        if (where.name == null) {
            return UsageException.ifRefused(() -> Http.address(where.ui)).toString();
        }
        return where.name.equalsIgnoreCase(HistoryKey.SANDBOX)
                ? HistoryKey.SANDBOX
                : ClusterOptions.profile(environment(), where.name).name();
    }

    private URI askAddress(Rule rule) throws UsageException, IOException {
        String name = rule.webhook().orElseThrow(() -> new UsageException("--ask-address needs --webhook NAME."));
        String typed = console.secret("The address of the webhook " + name + ":")
                .orElseThrow(() -> new UsageException("No address was given."));
        return UsageException.ifRefused(() -> Webhooks.address(typed));
    }

    private static Line line(AlertRules.Listed listed) {
        Rule rule = listed.rule();
        return new Line(
                rule.id(),
                rule.scope().cluster(),
                rule.scope().topology().orElse(null),
                rule.metric().key(),
                rule.component().orElse(null),
                rule.threshold(),
                rule.duration().toSeconds(),
                rule.desktop(),
                rule.webhook().orElse(null),
                listed.firing().orElse(null));
    }
}
