package dev.isobar.app.operate.alerts;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.say;
import static dev.isobar.app.kit.control.Nodes.styled;

import dev.isobar.app.kit.control.Choices;
import dev.isobar.app.kit.dialog.FormDialog;
import dev.isobar.cluster.alert.AlertMetric;
import dev.isobar.cluster.alert.Rule;
import dev.isobar.cluster.alert.RuleScope;
import dev.isobar.cluster.alert.Webhooks;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** A rule's fields. */
final class RuleForm extends VBox {
    private final Rule start;
    private final ComboBox<RuleScope> scope;
    private final ComboBox<AlertMetric> metric = Choices.list(List.of(AlertMetric.values()), AlertMetric::label);
    private final ComboBox<Optional<String>> component;
    private final TextField threshold = new TextField();
    private final TextField seconds = new TextField();
    private final CheckBox desktop = new CheckBox("Show a desktop notification");
    private final CheckBox hook = new CheckBox("Call a webhook");
    private final TextField name = new TextField();
    private final PasswordField address = new PasswordField();
    private final Label meaning = paragraph("", "help", "meaning");
    private final Label outcome = paragraph("", "help");

    RuleForm(Rule start, List<String> components) {
        this.start = start;
        List<Optional<String>> choices = new ArrayList<>(List.of(Optional.empty()));
        Stream.concat(components.stream(), start.component().stream())
                .distinct()
                .forEach(id -> choices.add(Optional.of(id)));
        component = Choices.list(choices, id -> id.orElse("(any)"));
        scope = Choices.list(
                Stream.of(start.scope(), start.scope().wholeCluster())
                        .distinct()
                        .toList(),
                RuleForm::describe);
        scope.setValue(start.scope());
        metric.setValue(start.metric());
        component.setValue(start.component());
        threshold.setText(spell(start.metric(), start.threshold()));
        seconds.setText(String.valueOf(start.duration().toSeconds()));
        desktop.setSelected(start.desktop());
        hook.setSelected(start.webhook().isPresent());
        name.setText(start.webhook().orElse("team"));
        address.setPromptText(start.webhook().isPresent() ? "Empty keeps the saved one" : "https://…");
        Node webhook = column(
                "form-item",
                pair("Webhook's name", name, "Address", address),
                paragraph("The address is kept in the keychain. Rules with the same webhook name share it.", "help"));
        webhook.disableProperty().bind(hook.selectedProperty().not());
        metric.valueProperty().subscribe(chosen -> {
            meaning.setText(meaning(chosen));
            threshold.setDisable(!chosen.hasThreshold());
            component.setDisable(!chosen.isOfComponents());
        });
        metric.valueProperty().subscribe((before, chosen) -> threshold.setText(spell(chosen, chosen.usualThreshold())));
        getStyleClass().add("dialog-form");
        getChildren()
                .addAll(
                        FormDialog.item("Applies to", scope, ""),
                        pair("Measure", metric, "Component", component),
                        column("form-item", pair("Threshold", threshold, "Seconds it must last", seconds), meaning),
                        desktop,
                        hook,
                        webhook,
                        paragraph(RulesPage.NEEDS_ISOBAR, "caution"),
                        outcome);
        say(outcome, "");
    }

    Node firstField() {
        return metric;
    }

    /** Throws {@link IllegalArgumentException} with a sentence for the user. */
    Rule rule() {
        String number = threshold.isDisable() ? "0" : threshold.getText().strip();
        return new Rule(
                start.id(),
                scope.getValue(),
                metric.getValue(),
                component.getValue().filter(any -> !component.isDisable()),
                number.matches("\\d{1,12}(\\.\\d{1,6})?") ? Double.parseDouble(number) : Double.NaN,
                Duration.ofSeconds(FormDialog.number(seconds, 0, (int) Rule.LONGEST.toSeconds())),
                desktop.isSelected(),
                Optional.of(name.getText().strip()).filter(any -> hook.isSelected()));
    }

    /** The webhook's address, where a new one was typed. Throws as {@link #rule()} does. */
    Optional<URI> address() {
        return Optional.of(address.getText())
                .filter(text -> hook.isSelected() && !text.isBlank())
                .map(Webhooks::address);
    }

    void tell(String text) {
        say(outcome, text);
    }

    private static Node pair(String narrowCaption, Control narrow, String wideCaption, Control wide) {
        return row(
                "pair",
                styled(FormDialog.item(narrowCaption, narrow, ""), "narrow"),
                growing(FormDialog.item(wideCaption, wide, "")));
    }

    static String describe(RuleScope scope) {
        return (scope.topology().isEmpty() ? "All " : "") + scope.title();
    }

    private static String spell(AlertMetric metric, double threshold) {
        return metric.hasThreshold() ? Rule.spell(threshold) : "";
    }

    private static String meaning(AlertMetric metric) {
        return switch (metric) {
            case HEALTH -> "Fires when the verdict is Failing or Degraded, and says when it cannot see.";
            case RESTARTS -> "Fires when workers have restarted more often than this in 10 minutes.";
            case LAG -> "Fires when a source is more records behind than this, or bytes for files.";
            case HEAP -> "Fires when a worker's heap is fuller than this percentage after a collection.";
            case ERRORS -> "Fires when a component has reported more errors than this in the last minute.";
            case FAILURES -> "Fires when more tuples than this fail or time out per second.";
            case LATENCY -> "Fires when the latency on a card is above this many milliseconds.";
            case CAPACITY -> "Fires when a bolt's busiest executor works more than this percentage of its time.";
            case SILENCE -> "Fires when at most this many tuples flow per second, or a worker is down.";
        };
    }
}
