package dev.isobar.app.operate.alerts;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.placeholder;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.say;
import static dev.isobar.app.kit.control.Nodes.scrolling;
import static dev.isobar.app.kit.control.Nodes.state;
import static dev.isobar.app.kit.control.Nodes.styled;

import atlantafx.base.theme.Styles;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.page.Page;
import dev.isobar.cluster.alert.AlertScheduler;
import dev.isobar.cluster.alert.Rule;
import dev.isobar.cluster.alert.RuleStatus;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;

/** Lists every alert rule with its status. */
final class RulesPage implements Page {
    static final String NEEDS_ISOBAR =
            "Rules are checked while this window is open, or by isobar watch. No tab need show the topology.";

    private final Consumer<Rule> edit;
    private final Consumer<Rule> remove;
    private final VBox rows = column("rules");
    private final Label fault = paragraph("", "fault");
    private final Node empty = placeholder(
            "fth-bell", "No alert rules", "Run or watch a topology, and press the bell at the end of its timeline.");
    private final BorderPane page = styled(new BorderPane(), "rules-page");
    private final Map<Rule, Label> states = new LinkedHashMap<>();
    private final Subscription subscription;

    RulesPage(ObservableValue<AlertScheduler.Statuses> statuses, Consumer<Rule> edit, Consumer<Rule> remove) {
        this.edit = edit;
        this.remove = remove;
        page.setTop(row(
                "page-head", column("titles", label("Alert rules", "name"), paragraph(NEEDS_ISOBAR, "help"), fault)));
        page.setCenter(new StackPane(scrolling(rows), empty));
        subscription = statuses.subscribe(this::show);
    }

    @Override
    public ObservableValue<String> title() {
        return new SimpleStringProperty("Alert rules");
    }

    @Override
    public String icon() {
        return "fth-bell";
    }

    @Override
    public Node content() {
        return page;
    }

    @Override
    public void closed() {
        subscription.unsubscribe();
    }

    private void show(AlertScheduler.Statuses statuses) {
        say(fault, statuses.fault().orElse(""));
        List<Rule> rules = statuses.statuses().stream().map(RuleStatus::rule).toList();
        empty.setVisible(rules.isEmpty() && statuses.fault().isEmpty());
        if (!rules.equals(List.copyOf(states.keySet()))) {
            states.clear();
            rows.getChildren().setAll(rules.stream().map(this::line).toList());
        }
        for (RuleStatus status : statuses.statuses()) {
            Label label = Objects.requireNonNull(states.get(status.rule()));
            label.setText(word(status.state()) + " · " + status.evidence());
            for (RuleStatus.State each : RuleStatus.State.values()) {
                state(label, each.name().toLowerCase(Locale.ROOT), each == status.state());
            }
        }
    }

    private Node line(Rule rule) {
        Label status = paragraph("", "standing");
        states.put(rule, status);
        List<String> channels = new ArrayList<>(List.of("this window"));
        channels.addAll(rule.destinations());
        return row(
                "rule",
                growing(column(
                        "titles",
                        paragraph(rule.sentence(), "name"),
                        paragraph(RuleForm.describe(rule.scope()) + " · tells " + String.join(", ", channels), "help"),
                        status)),
                new Action("Edit…", () -> edit.accept(rule)).button(Styles.SMALL),
                new Action("Remove…", () -> remove.accept(rule)).button(Styles.SMALL));
    }

    private static String word(RuleStatus.State state) {
        return switch (state) {
            case QUIET -> "Quiet";
            case PENDING -> "Past its threshold";
            case FIRING -> "Firing";
            case UNSEEN, UNKNOWN -> "Not known";
        };
    }
}
