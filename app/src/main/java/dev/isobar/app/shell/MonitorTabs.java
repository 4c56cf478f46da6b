package dev.isobar.app.shell;

import dev.isobar.app.canvas.CanvasView;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.dialog.FileChoosers;
import dev.isobar.app.operate.doctor.DoctorPane;
import dev.isobar.app.operate.doctor.SizingAction;
import dev.isobar.app.operate.letters.DeadLettersPane;
import dev.isobar.app.operate.logs.LogReader;
import dev.isobar.app.operate.logs.LogsPane;
import dev.isobar.app.operate.monitor.ErrorLinks;
import dev.isobar.app.operate.monitor.Monitor;
import dev.isobar.app.operate.monitor.TraceFrame;
import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.app.operate.operations.OnCallActions;
import dev.isobar.app.operate.profiles.ProfileActions;
import dev.isobar.app.operate.statistics.StatisticsPane;
import dev.isobar.cluster.logs.LogFile;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.workflows.deploy.RunLogs;
import dev.isobar.workflows.letters.Redriving;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.control.Tab;
import javafx.stage.Stage;

/**
 * The Logs, Statistics, Doctor and Dead Letters tabs, which follow the active page's topology. It also opens the log behind a
 * reported error.
 */
final class MonitorTabs implements ErrorLinks, LogsPane.Links, AutoCloseable {
    private final BottomPane bottom;
    private final BiConsumer<WatchedTopology, TraceFrame> openSource;
    private final ProfileActions profiles;
    private final OnCallActions onCall;
    private final Dialogs dialogs;
    private final LogReader logs;
    private final Tab logsTab;
    private final Tab statisticsTab;
    private final BooleanProperty statisticsShown = new SimpleBooleanProperty();
    private final DoctorPane doctor;
    final DeadLettersPane deadLetters;
    final Tab deadLettersTab;

    MonitorTabs(
            ActivePage active,
            BottomPane bottom,
            BiConsumer<WatchedTopology, TraceFrame> openSource,
            ProfileActions profiles,
            OnCallActions onCall,
            Action logLevel,
            SizingAction sizing,
            Dialogs dialogs,
            FileChoosers choosers,
            RunLogs runs,
            Redriving redriving,
            Background background) {
        this.bottom = bottom;
        this.openSource = openSource;
        this.profiles = profiles;
        this.onCall = onCall;
        this.dialogs = dialogs;
        logs = new LogReader(background, runs);
        logsTab = bottom.addTall(1, "Logs", new LogsPane(logs, active.monitor, this, choosers, logLevel));
        statisticsTab = bottom.addTall(3, new Tab("Statistics"));
        Nodes.once(statisticsTab.selectedProperty(), () -> {
            StatisticsPane statistics =
                    new StatisticsPane(active.monitor, active.canvas.flatMap(CanvasView::selection), this);
            statisticsShown.subscribe(statistics::setShown);
            statisticsTab.setContent(statistics);
        });
        doctor = new DoctorPane(active.monitor, active.canvas, sizing);
        BottomPane.showCount(bottom.addTall(4, "Doctor", doctor), doctor.count());
        deadLetters = new DeadLettersPane(active.monitor, redriving, dialogs, background);
        deadLettersTab = new Tab("Dead Letters", deadLetters);
        active.monitor
                .flatMap(Monitor::last)
                .subscribe(watched -> logs.setTopology(Optional.ofNullable(watched)
                        .filter(any -> !any.cluster().isHistoryOnly())));
    }

    /** From now on, a tab polls while it is in view. */
    void start(Stage stage) {
        Runnable follow = () -> {
            boolean inView = !stage.isIconified() && bottom.dock().isOpen().getValue();
            logs.setShown(inView && logsTab.isSelected());
            statisticsShown.set(inView && statisticsTab.isSelected());
            deadLetters.setShown(inView && deadLettersTab.isSelected());
        };
        Stream.of(
                        stage.iconifiedProperty(),
                        bottom.dock().isOpen(),
                        logsTab.selectedProperty(),
                        deadLettersTab.selectedProperty(),
                        statisticsTab.selectedProperty())
                .forEach(value -> value.subscribe(now -> follow.run()));
    }

    Action applySizing() {
        return doctor.apply("Apply the Doctor's Sizing…");
    }

    @Override
    public void openLog(WatchedTopology watched, ReportedError error) {
        showLog(watched, () -> logs.showError(watched, error));
    }

    @Override
    public void acknowledge(Monitor monitor, String component) {
        onCall.acknowledge(monitor, Optional.of(component));
    }

    @Override
    public void openFile(WatchedTopology watched, LogFile file) {
        showLog(watched, () -> logs.showFile(watched, file));
    }

    @Override
    public void openDeadLetters(WatchedTopology watched, String card) {
        deadLetters.showCard(card);
        bottom.show(deadLettersTab);
    }

    @Override
    public void openSource(WatchedTopology watched, TraceFrame frame) {
        openSource.accept(watched, frame);
    }

    @Override
    public void mapHost(WatchedTopology watched, String host, Runnable then) {
        profiles.mapHost(watched.cluster(), host, then);
    }

    @Override
    public void close() {
        logs.close();
        deadLetters.setShown(false);
        statisticsShown.set(false);
    }

    private void showLog(WatchedTopology watched, Runnable read) {
        if (watched.cluster().isHistoryOnly()) {
            dialogs.fail(
                    "History keeps no logs",
                    "If the topology still runs, open it under Clusters and go back on its timeline. Its errors then lead to the logs.");
        } else {
            read.run();
            bottom.show(logsTab);
        }
    }
}
