package dev.isobar.app.shell;

import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.page.Pages;
import dev.isobar.app.operate.alerts.Alerting;
import dev.isobar.app.operate.clusters.NamedCluster;
import dev.isobar.app.operate.history.HistoryExplorer;
import dev.isobar.app.operate.history.Timeline;
import dev.isobar.app.operate.monitor.Monitor;
import dev.isobar.app.operate.monitor.MonitorPage;
import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.app.operate.watch.WatchPage;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.workflows.watch.HistoryCsv;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.MenuItem;
import javafx.stage.Stage;

/** Makes the window's parts that deal with history and alerts. */
final class HistoryWiring implements AutoCloseable {
    final Timeline timeline;
    final HistoryExplorer explorer;
    final Alerting alerting;

    private final WindowEnvironment environment;
    private final History history;
    private final Pages pages;
    private final ActivePage active;
    private final Dialogs dialogs;
    private final Consumer<WatchedTopology> openPage;

    HistoryWiring(
            WindowEnvironment environment,
            Pages pages,
            ActivePage active,
            Dialogs dialogs,
            Background background,
            Consumer<WatchedTopology> openPage) {
        this.environment = environment;
        this.pages = pages;
        this.active = active;
        this.dialogs = dialogs;
        this.openPage = openPage;
        history = environment.workflows().history();
        ObservableValue<Monitor> onCanvas = active.page.map(ActivePage::monitorOf);
        alerting = new Alerting(
                environment.workflows().alertRules(environment.desktop()),
                active.monitor.flatMap(Monitor::last).map(WatchedTopology::historyKey),
                pages,
                dialogs,
                background);
        timeline = new Timeline(history, onCanvas, this::export, alerting.bell());
        explorer = new HistoryExplorer(history, this::open, this::forget);
    }

    void start(Stage stage) {
        stage.iconifiedProperty().subscribe(hidden -> setShown(!hidden));
    }

    List<MenuItem> menuItems() {
        List<MenuItem> items = new ArrayList<>(List.of(timeline.menu()));
        items.addAll(alerting.menuItems());
        return items;
    }

    @Override
    public void close() {
        setShown(false);
        alerting.close();
    }

    private void setShown(boolean shown) {
        timeline.setShown(shown);
        explorer.setShown(shown);
    }

    private void open(HistoryKey historyKey) {
        Optional<WatchPage> page = pageOf(historyKey);
        page.ifPresentOrElse(
                pages::show,
                () -> dialogs.attempt(
                        "Cannot open the history of " + historyKey.title(),
                        () -> history.upTo(historyKey, History.END_OF_TIME),
                        // The first click of a double-click may have opened it meanwhile.
                        last -> last.filter(unused -> pageOf(historyKey).isEmpty())
                                .ifPresent(live -> openPage.accept(new WatchedTopology(
                                        NamedCluster.historyOnly(historyKey),
                                        live.reading().summary())))));
    }

    private void forget(HistoryKey historyKey) {
        dialogs.ask(
                "Forget the history of " + historyKey.title() + "?",
                "Its numbers, errors and marks are deleted for good. While it is watched or has an alert rule, a new history begins.",
                new Dialogs.Answer(
                        "Forget",
                        () -> dialogs.attempt(
                                "Cannot forget " + historyKey.title(),
                                () -> {
                                    history.forget(historyKey);
                                    return historyKey;
                                },
                                this::leaveHistoryOf)));
    }

    private void leaveHistoryOf(HistoryKey forgotten) {
        pageOf(forgotten).ifPresent(pages::close);
        pages.all(MonitorPage.class)
                .map(MonitorPage::monitor)
                .filter(monitor -> forgotten.equals(
                        monitor.last().map(WatchedTopology::historyKey).getValue()))
                .forEach(monitor -> monitor.cursor().leave());
        setShown(true);
    }

    private void export(HistoryKey historyKey) {
        Monitor monitor = active.monitor.getValue();
        String name = historyKey.topology().replaceAll("[^\\p{L}\\p{N}_-]", "_") + "-history.csv";
        environment
                .choosers()
                .save("Export History", environment.workingFolder(), name)
                .ifPresent(file -> dialogs.attempt(
                        "Cannot export " + file.getFileName(),
                        () -> HistoryCsv.write(history, historyKey, Instant.EPOCH, file),
                        moments -> monitor.note()
                                .set("Exported %,d moments to %s.".formatted(moments, file.getFileName()))));
    }

    private Optional<WatchPage> pageOf(HistoryKey historyKey) {
        return pages.all(WatchPage.class)
                .filter(page -> page.watched().cluster().isHistoryOnly()
                        && page.watched().historyKey().equals(historyKey))
                .findFirst();
    }
}
