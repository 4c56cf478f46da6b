package dev.isobar.app.operate.alerts;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.background.LatestValue;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.kit.dialog.Banner;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.page.Pages;
import dev.isobar.app.operate.monitor.LiveNumbers;
import dev.isobar.cluster.alert.AlertScheduler;
import dev.isobar.cluster.alert.Notice;
import dev.isobar.cluster.alert.RuleStatus;
import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.workflows.alerts.AlertRules;
import java.util.List;
import java.util.Set;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import org.kordamp.ikonli.javafx.FontIcon;

/** Evaluates the alert rules while the window is open, and shows their notices and statuses. */
public final class Alerting implements AutoCloseable {

    private final Pages pages;
    private final Banner banner = Nodes.styled(new Banner(), "alert-banner");
    private final ObjectProperty<AlertScheduler.Statuses> statuses =
            new SimpleObjectProperty<>(AlertScheduler.Statuses.NONE);
    private final AlertRules.Watch watch;
    private final RuleEditor editor;
    private final Action showRules = new Action("Show Alert Rules", this::showRules);
    private final Action dismiss = new Action("Dismiss", banner::hide);
    private final List<Action> actions;

    /** {@code activeTopology} is the topology of the active page, if any. */
    public Alerting(
            AlertRules rules,
            ObservableValue<HistoryKey> activeTopology,
            Pages pages,
            Dialogs dialogs,
            Background background) {
        this.pages = pages;
        watch = rules.watch(
                Set.of(),
                notice -> Platform.runLater(() -> show(notice)),
                (notice, why) -> Platform.runLater(
                        () -> banner.warn(describe(notice) + " It was not delivered: " + why, showRules, dismiss)),
                new LatestValue<>(statuses::set));
        editor = new RuleEditor(rules, dialogs, background, watch.scheduler()::refresh);
        actions = List.of(
                new Action("Add an Alert Rule…", () -> editor.add(activeTopology.getValue()))
                        .when(activeTopology.map(any -> true)),
                showRules);
        statuses.map(AlertScheduler.Statuses::fault)
                .subscribe(fault ->
                        fault.ifPresent(why -> banner.warn("The alert rules cannot be read. " + why, dismiss)));
    }

    /** The latest notice, for the top of the window. */
    public Node banner() {
        return banner;
    }

    public List<MenuItem> menuItems() {
        return actions.stream().map(Action::menuItem).toList();
    }

    /** A button that offers the actions, and counts the rules that fire. */
    public Node bell() {
        MenuButton bell =
                Nodes.styled(new MenuButton("", new FontIcon("fth-bell")), Styles.FLAT, Tweaks.NO_ARROW, "bell");
        bell.setAccessibleText("Alerts");
        bell.setMinWidth(MenuButton.USE_PREF_SIZE);
        bell.getItems().setAll(menuItems());
        Nodes.explain(bell, () -> "Alerts");
        statuses.subscribe(now -> {
            long firing = now.statuses().stream()
                    .filter(status -> status.state() == RuleStatus.State.FIRING)
                    .count();
            bell.setText(firing == 0 ? "" : String.valueOf(firing));
            Nodes.state(bell, "firing", firing > 0);
        });
        return bell;
    }

    @Override
    public void close() {
        watch.close();
    }

    private void showRules() {
        pages.show(RulesPage.class, page -> true, () -> new RulesPage(statuses, editor::edit, editor::remove));
    }

    private void show(Notice notice) {
        if (notice.state() == Notice.State.FIRING) {
            banner.warn(describe(notice), showRules, dismiss);
        } else {
            banner.tell(describe(notice), showRules, dismiss);
        }
    }

    private static String describe(Notice notice) {
        return "%s, at %s. %s".formatted(notice.title(), LiveNumbers.clock(notice.at()), notice.body());
    }
}
