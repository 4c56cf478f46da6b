package dev.isobar.app.window;

import atlantafx.base.theme.Styles;
import dev.isobar.app.action.Action;
import dev.isobar.app.designer.DrawingPage;
import dev.isobar.app.launch.BuildPane;
import dev.isobar.app.launch.Launch;
import dev.isobar.app.logs.LogReader;
import dev.isobar.app.logs.LogsPane;
import dev.isobar.app.look.Parts;
import dev.isobar.app.monitor.ErrorLinks;
import dev.isobar.app.monitor.Monitor;
import dev.isobar.app.monitor.Watched;
import dev.isobar.app.page.Pages;
import dev.isobar.app.problems.ProblemsPane;
import dev.isobar.cluster.logs.LogFile;
import dev.isobar.cluster.reading.ReportedError;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.geometry.Side;
import javafx.scene.Group;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.StackPane;

/** Problems, Logs and Build, below the page in front. It comes to the user when Run or an error has something to show. */
final class BottomPane implements Launch.Listener, ErrorLinks {
    private static final double LOG_SHARE = 0.36;

    private final Dock dock = new Dock(Side.BOTTOM, 168);
    private final TabPane tabs = Parts.styled(new TabPane(), "bottom-tabs", Styles.DENSE);
    private final Tab problems;
    private final Tab logs;
    private final Tab build;
    private final LogReader reader;

    BottomPane(Front front, Pages pages, LogReader reader) {
        this.reader = reader;
        LogsPane logsPane = new LogsPane(reader);
        problems = new Tab(
                "Problems",
                new ProblemsPane(
                        front.drawing.map(DrawingPage::document),
                        place -> Front.with(front.drawing, drawing -> {
                            pages.show(drawing);
                            drawing.goTo(place);
                        })));
        logs = new Tab("Logs", logsPane);
        build = new Tab("Build", new BuildPane(front.launch.map(Launch::log)));
        tabs.getTabs().addAll(problems, logs, build);
        tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        front.checked
                .map(checked -> checked.problems().size())
                .orElse(0)
                .subscribe(count -> problems.setGraphic(count == 0 ? null : Parts.label(count.toString(), "tally")));

        Group tools = new Group(logsPane.tools());
        tools.visibleProperty().bind(logs.selectedProperty());
        StackPane.setAlignment(tools, Pos.TOP_RIGHT);
        StackPane content = new StackPane(tabs, tools);
        front.monitor.subscribe(
                monitor -> dock.fill(Optional.ofNullable(monitor).map(present -> content)));
        front.monitor.flatMap(Monitor::last).subscribe(watched -> reader.setTopology(Optional.ofNullable(watched)));
        logs.selectedProperty().subscribe(this::followVisibility);
        dock.visibleProperty().subscribe(this::followVisibility);
    }

    Dock dock() {
        return dock;
    }

    List<Action> actions() {
        return Stream.of(problems, logs, build)
                .map(tab -> new Action(tab.getText(), () -> show(tab))
                        .key("Shortcut+" + (tabs.getTabs().indexOf(tab) + 1)))
                .toList();
    }

    @Override
    public void refused() {
        show(problems);
    }

    @Override
    public void failed() {
        show(build);
    }

    @Override
    public void openLog(Watched watched, ReportedError error) {
        reader.showError(watched, error);
        showLogs();
    }

    @Override
    public void openFile(Watched watched, LogFile file) {
        reader.setTopology(Optional.of(watched));
        reader.choose(file);
        showLogs();
    }

    private void showLogs() {
        dock.growTo(dock.getScene().getHeight() * LOG_SHARE);
        show(logs);
    }

    private void show(Tab tab) {
        dock.wanted().set(true);
        tabs.getSelectionModel().select(tab);
    }

    private void followVisibility() {
        reader.setShown(logs.isSelected() && dock.isVisible());
    }
}
