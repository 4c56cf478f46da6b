package dev.isobar.app.window;

import dev.isobar.app.alerting.Alerting;
import dev.isobar.app.background.Background;
import dev.isobar.app.clusters.NamedCluster;
import dev.isobar.app.dialog.Alerts;
import dev.isobar.app.history.HistoryCsv;
import dev.isobar.app.history.HistoryExplorer;
import dev.isobar.app.history.Timeline;
import dev.isobar.app.monitor.Monitor;
import dev.isobar.app.monitor.Watched;
import dev.isobar.app.page.Page;
import dev.isobar.app.page.Pages;
import dev.isobar.app.watch.WatchPage;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.Subject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.stage.Stage;

/** Makes the window's parts that deal with history and alerts. */
final class Recalling implements AutoCloseable {
    final Timeline timeline;
    final HistoryExplorer explorer;
    final Alerting alerting;

    private final Surroundings surroundings;
    private final History history;
    private final Pages pages;
    private final Front front;
    private final Alerts alerts;
    private final Background background;
    private final Consumer<Watched> openPage;

    Recalling(
            Surroundings surroundings,
            Pages pages,
            Front front,
            Alerts alerts,
            Background background,
            Consumer<Watched> openPage) {
        this.surroundings = surroundings;
        this.pages = pages;
        this.front = front;
        this.alerts = alerts;
        this.background = background;
        this.openPage = openPage;
        history = surroundings.runner().history();
        ObservableValue<Monitor> onCanvas =
                front.page.map(page -> page.monitor().orElse(null));
        alerting = new Alerting(
                surroundings.runner(),
                surroundings.desktop(),
                front.monitor.flatMap(Monitor::last).map(Watched::subject),
                pages,
                alerts,
                background);
        timeline = new Timeline(history, onCanvas, this::export, alerting.bell());
        explorer = new HistoryExplorer(history, this::open, this::forget);
    }

    void start(Stage stage) {
        stage.iconifiedProperty().subscribe(hidden -> setShown(!hidden));
    }

    List<MenuItem> menuItems() {
        List<MenuItem> items = new ArrayList<>(List.of(new SeparatorMenuItem(), timeline.menu()));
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

    private void open(Subject subject) {
        Optional<WatchPage> page = pageOf(subject);
        page.ifPresentOrElse(
                pages::show,
                () -> background.run(
                        () -> history.upTo(subject, History.END_OF_TIME),
                        // The first click of a double-click may have opened it meanwhile.
                        last -> last.filter(unused -> pageOf(subject).isEmpty())
                                .ifPresent(live -> openPage.accept(new Watched(
                                        NamedCluster.remembered(subject),
                                        live.reading().summary()))),
                        failure -> alerts.fail("Cannot open the history of " + subject.title(), failure)));
    }

    private void forget(Subject subject) {
        alerts.ask(
                "Forget the history of " + subject.title() + "?",
                "Its numbers, errors and marks are deleted for good. While it is watched or has an alert rule, a new history begins.",
                new Alerts.Answer(
                        "Forget",
                        () -> background.run(
                                () -> {
                                    history.forget(subject);
                                    return subject;
                                },
                                forgotten -> {
                                    pageOf(subject).ifPresent(pages::close);
                                    pages.all(Page.class)
                                            .flatMap(page -> page.monitor().stream())
                                            .filter(monitor -> subject.equals(monitor.last()
                                                    .map(Watched::subject)
                                                    .getValue()))
                                            .forEach(monitor -> monitor.past().leave());
                                    setShown(true);
                                },
                                failure -> alerts.fail("Cannot forget " + subject.title(), failure))));
    }

    private void export(Subject subject) {
        Monitor monitor = front.monitor.getValue();
        surroundings
                .choosers()
                .save(
                        "Export History",
                        surroundings.workingFolder(),
                        subject.topology().replaceAll("[^\\p{L}\\p{N}_-]", "_") + "-history.csv")
                .ifPresent(file -> background.run(
                        () -> HistoryCsv.write(history, subject, Instant.EPOCH, file),
                        moments -> monitor.note()
                                .set("Exported %,d moments to %s.".formatted(moments, file.getFileName())),
                        failure -> alerts.fail("Cannot export " + file.getFileName(), failure)));
    }

    private Optional<WatchPage> pageOf(Subject subject) {
        return pages.all(WatchPage.class)
                .filter(page -> page.watched().site().isRemembered()
                        && page.watched().subject().equals(subject))
                .findFirst();
    }
}
