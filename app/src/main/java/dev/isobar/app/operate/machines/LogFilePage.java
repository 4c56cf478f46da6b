package dev.isobar.app.operate.machines;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.say;
import static dev.isobar.app.kit.control.Nodes.styled;

import atlantafx.base.theme.Tweaks;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.background.ViewPoller;
import dev.isobar.app.kit.control.Clipboards;
import dev.isobar.app.kit.dialog.FileChoosers;
import dev.isobar.app.kit.dialog.FormDialog;
import dev.isobar.app.kit.page.Page;
import dev.isobar.app.operate.clusters.NamedCluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.logs.LogFile;
import dev.isobar.cluster.logs.LogLine;
import dev.isobar.cluster.logs.LogPage;
import dev.isobar.cluster.logs.Logs;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.VBox;

/** One file of a cluster that is no worker's log: a daemon's log, followed from its end, or a thread dump. */
public final class LogFilePage implements Page {
    private static final Duration FOLLOW_INTERVAL = Duration.ofSeconds(2);
    private static final int PAGE_BYTES = 256 << 10;

    private final NamedCluster cluster;
    private final LogFile file;
    private final Background background;
    private final ObjectProperty<LogPage> page = new SimpleObjectProperty<>();
    private final ListView<String> lines = styled(new ListView<>(), "log", Tweaks.EDGE_TO_EDGE);
    private final TextField filter = FormDialog.field("", "Filter these lines");
    private final CheckBox follow = new CheckBox("Follow");
    private final Label note = paragraph("", "banner");
    private final VBox content;
    private Background.Job reading = Background.Job.NONE;
    private boolean shown;

    private interface Fetch {
        LogPage from(Logs logs) throws ClusterException;
    }

    public LogFilePage(NamedCluster cluster, LogFile file, FileChoosers choosers, Background background) {
        this.cluster = cluster;
        this.file = file;
        this.background = background;
        filter.setAccessibleText("Filter these lines");
        filter.textProperty().subscribe(this::fill);
        page.subscribe(this::fill);
        follow.setSelected(file.isDaemonLog());
        follow.setVisible(file.isDaemonLog());
        follow.setManaged(file.isDaemonLog());
        follow.selectedProperty().subscribe(this::restartFollowing);
        lines.setFixedCellSize(19);
        lines.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        lines.addEventFilter(MouseEvent.MOUSE_PRESSED, event -> follow.setSelected(false));
        lines.addEventFilter(
                ScrollEvent.SCROLL, event -> follow.setSelected(follow.isSelected() && event.getDeltaY() <= 0));
        lines.setOnKeyPressed(key -> {
            if (key.isShortcutDown() && key.getCode() == KeyCode.C) {
                Clipboards.copy(String.join("\n", lines.getSelectionModel().getSelectedItems()));
            }
        });
        Node tools = row(
                "pane-bar",
                label(file + " on " + cluster.name(), "help"),
                growing(filter),
                new Action("Earlier Lines", () -> readBefore(page.get().start()))
                        .icon("fth-chevrons-up")
                        .when(page.map(now -> now.start() > 0))
                        .iconButton(),
                new Action("Later Lines", () -> readFrom(page.get().end()))
                        .icon("fth-chevrons-down")
                        .when(page.map(now -> now.end() < now.size()))
                        .iconButton(),
                Action.iconButton("Download This File…", "fth-download", () -> download(choosers)),
                follow);
        content = column("log-file", tools, note, growing(lines));
        say(note, "");
        if (!file.isDaemonLog()) {
            readFrom(0);
        }
    }

    public boolean shows(NamedCluster of, LogFile other) {
        return cluster.equals(of) && file.equals(other);
    }

    @Override
    public ObservableValue<String> title() {
        return new SimpleStringProperty(file.isDaemonLog() ? file.name() : "Threads of " + file.worker());
    }

    @Override
    public String icon() {
        return "fth-file-text";
    }

    @Override
    public Node content() {
        return content;
    }

    @Override
    public void setShown(boolean visible) {
        shown = visible;
        if (follow.isSelected()) {
            restartFollowing();
        }
    }

    @Override
    public void closed() {
        reading.cancel();
    }

    private void restartFollowing() {
        reading.cancel();
        if (shown && follow.isSelected()) {
            reading =
                    ViewPoller.start(() -> cluster.connect().logs().tail(file, PAGE_BYTES), FOLLOW_INTERVAL, update -> {
                        say(note, update.failure().map(Throwable::getMessage).orElse(""));
                        update.value().ifPresent(page::set);
                    });
        }
    }

    private void readBefore(long offset) {
        read(logs -> logs.readBefore(file, offset, PAGE_BYTES));
    }

    private void readFrom(long offset) {
        read(logs -> logs.read(file, offset, PAGE_BYTES));
    }

    private void read(Fetch fetch) {
        follow.setSelected(false);
        reading.cancel();
        say(note, "");
        reading = background.run(() -> fetch.from(cluster.connect().logs()), page::set, failure -> say(note, failure));
    }

    private void fill() {
        String sought = filter.getText().toLowerCase(Locale.ROOT);
        List<String> matching = page.get() == null
                ? List.of()
                : page.get().lines().stream()
                        .map(LogLine::text)
                        .filter(line -> line.toLowerCase(Locale.ROOT).contains(sought))
                        .map(line -> line.replace("\t", "    "))
                        .toList();
        if (!matching.equals(lines.getItems())) {
            lines.getItems().setAll(matching);
            lines.scrollTo(follow.isSelected() ? matching.size() - 1 : 0);
        }
    }

    private void download(FileChoosers choosers) {
        choosers.save(
                        "Download " + file,
                        Path.of(System.getProperty("user.home")),
                        file.toString().replaceAll("[^\\w.-]", "_"))
                .ifPresent(target -> background.run(
                        () -> {
                            cluster.connect().logs().download(file, target);
                            return "";
                        },
                        saved -> say(note, saved),
                        failure -> say(note, failure)));
    }
}
