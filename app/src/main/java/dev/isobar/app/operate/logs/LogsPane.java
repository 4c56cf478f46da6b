package dev.isobar.app.operate.logs;

import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.state;
import static dev.isobar.app.kit.control.Nodes.styled;
import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.control.Clipboards;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.kit.dialog.FileChoosers;
import dev.isobar.app.operate.monitor.Monitor;
import dev.isobar.app.operate.monitor.TraceFrame;
import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.logs.Level;
import dev.isobar.cluster.logs.LogFilter;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.SelectionMode;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Shows what a {@link LogReader} has in view. */
public final class LogsPane extends VBox {
    private final LogReader reader;
    private final Links links;
    private final ListView<EntryLine> list = styled(new ListView<>(), "log", Tweaks.EDGE_TO_EDGE);
    private final Label note = paragraph("");
    private final Button mapHost;
    private final HBox banner;
    private final Label empty = paragraph("", "hint");

    /** What the pane's links and buttons open. */
    public interface Links {
        void openSource(WatchedTopology watched, TraceFrame frame);

        /** Lets the user give a host another address, and runs {@code then} if they do. */
        void mapHost(WatchedTopology watched, String host, Runnable then);
    }

    /** {@code monitor} is the active page's, and holds null if the page has none. */
    public LogsPane(
            LogReader reader, ObservableValue<Monitor> monitor, Links links, FileChoosers choosers, Action logLevel) {
        this.reader = reader;
        this.links = links;
        mapHost = new Action("Map the Host…", this::mapUnreachableHost).button(Styles.SMALL);
        banner = row("log-note", growing(note), mapHost);
        list.setCellFactory(view -> new Row());
        list.setFixedCellSize(19);
        list.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        list.setPlaceholder(empty);
        list.setMinHeight(0);
        list.addEventFilter(
                MouseEvent.MOUSE_PRESSED,
                event -> reader.following()
                        .set(reader.following().get() && list.getItems().isEmpty()));
        list.addEventFilter(
                ScrollEvent.SCROLL,
                event -> reader.following().set(reader.following().get() && event.getDeltaY() <= 0));
        list.setOnKeyPressed(this::press);
        getChildren()
                .addAll(new LogTools(reader, () -> componentsOf(monitor), choosers, logLevel), banner, growing(list));
        setMinSize(0, 0);
        reader.excerpt().subscribe(this::showExcerpt);
        reader.filter().subscribe(this::showAgain);
        reader.watched().subscribe(watched -> showAgain());
    }

    private static List<String> componentsOf(ObservableValue<Monitor> monitor) {
        return Stream.ofNullable(monitor.getValue())
                .flatMap(shown -> shown.shownTopology().stream())
                .flatMap(live -> live.components().stream())
                .map(LiveComponent::id)
                .toList();
    }

    private void mapUnreachableHost() {
        Optional<String> host = reader.excerpt().getValue().note().unreachable();
        host.ifPresent(name -> links.mapHost(reader.watched().getValue(), name, reader::retry));
    }

    private void press(KeyEvent key) {
        List<EntryLine> picked = list.getSelectionModel().getSelectedItems();
        if (key.isShortcutDown() && key.getCode() == KeyCode.C) {
            Clipboards.copy(picked.stream().map(EntryLine::written).collect(joining("\n")));
        } else if (key.getCode() == KeyCode.ENTER && !picked.isEmpty()) {
            open(picked.get(0));
        }
    }

    private void open(EntryLine line) {
        TraceFrame.in(line.written())
                .ifPresentOrElse(frame -> links.openSource(reader.watched().getValue(), frame), () -> {
                    if (line.merged() || !reader.filter().get().equals(LogFilter.ALL)) {
                        reader.showAround(line.entry().position());
                    }
                });
    }

    private void showAgain() {
        showExcerpt(reader.excerpt().getValue(), reader.excerpt().getValue());
    }

    private void showExcerpt(LogExcerpt before, LogExcerpt now) {
        note.setText(now.note().text());
        Nodes.show(banner, !now.note().text().isEmpty());
        Nodes.show(mapHost, now.note().unreachable().isPresent());
        empty.setText(whyEmpty());
        List<EntryLine> lines = now.lines(reader.filter().get());
        if (!lines.equals(list.getItems())) {
            list.getItems().setAll(lines);
            boolean onwards = !reader.following().get()
                    && before.page().isPresent()
                    && now.page()
                            .filter(page -> page.start() >= before.page().get().end())
                            .isPresent();
            int marked = IntStream.range(0, lines.size())
                    .filter(row -> lines.get(row).marked())
                    .findFirst()
                    .orElse(-1);
            // scrollTo uses the last layout, which had other lines and perhaps another height, so lay out first.
            applyCss();
            layout();
            list.scrollTo(marked >= 0 ? Math.max(0, marked - 1) : onwards ? 0 : lines.size() - 1);
        }
    }

    private String whyEmpty() {
        if (reader.watched().getValue() == null) {
            return "Run a drawing or watch a topology, and its workers' logs appear here.";
        }
        if (banner.isVisible()) {
            return "";
        }
        return reader.filter().get().equals(LogFilter.ALL)
                ? "No log lines yet."
                : "No line here matches. Press Enter in the filter to search all logs, rotated ones too.";
    }

    private final class Row extends ListCell<EntryLine> {
        private boolean isFrame;

        Row() {
            setOnMouseClicked(click -> {
                if (getItem() != null
                        && click.isStillSincePress()
                        && !click.isShiftDown()
                        && click.getClickCount() == (isFrame ? 1 : 2)) {
                    open(getItem());
                }
            });
        }

        @Override
        protected void updateItem(@Nullable EntryLine line, boolean blank) {
            super.updateItem(line, blank);
            isFrame = line != null && TraceFrame.in(line.written()).isPresent();
            setText(line == null ? "" : line.shown());
            state(this, "frame", isFrame);
            state(this, "marked", line != null && line.marked());
            state(this, "warning", line != null && line.level() == Level.WARN);
            state(this, "error", line != null && line.level().compareTo(Level.ERROR) >= 0);
        }
    }
}
