package dev.isobar.app.logs;

import static dev.isobar.app.look.Parts.growing;
import static dev.isobar.app.look.Parts.paragraph;
import static dev.isobar.app.look.Parts.placeholder;
import static dev.isobar.app.look.Parts.row;
import static dev.isobar.app.look.Parts.say;
import static dev.isobar.app.look.Parts.state;
import static dev.isobar.app.look.Parts.styled;
import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Tweaks;
import dev.isobar.app.action.Action;
import dev.isobar.cluster.logs.Level;
import dev.isobar.cluster.logs.LogFile;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.SelectionMode;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Shows what a {@link LogReader} has in view. */
public final class LogsPane extends StackPane {
    private static final int LONGEST_SHOWN = 1_000;

    private final LogReader reader;
    private final ListView<Excerpt.Line> list = styled(new ListView<>(), "log", Tweaks.EDGE_TO_EDGE);
    private final ComboBox<LogFile> files;
    private final Label note = paragraph("", "log-note");
    private final HBox tools;

    public LogsPane(LogReader reader) {
        this.reader = reader;
        files = new ComboBox<>(reader.files());
        files.setAccessibleText("Log file");
        files.setOnShowing(event -> reader.listFiles());
        files.setOnHidden(event -> Optional.ofNullable(files.getValue())
                .filter(file -> !reader.excerpt().getValue().file().equals(Optional.of(file)))
                .ifPresent(reader::choose));
        CheckBox follow = new CheckBox("Follow");
        follow.selectedProperty().bindBidirectional(reader.following());
        tools = row(
                "pane-tools",
                files,
                new Action("Earlier Lines", reader::earlier)
                        .icon("fth-chevrons-up")
                        .when(reader.excerpt()
                                .map(now -> now.page()
                                        .filter(page -> page.start() > 0)
                                        .isPresent()))
                        .iconButton(),
                new Action("Later Lines", reader::later)
                        .icon("fth-chevrons-down")
                        .when(reader.following().not())
                        .iconButton(),
                follow);
        list.setCellFactory(view -> new Row());
        list.setFixedCellSize(19);
        list.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        list.setPlaceholder(placeholder(
                "fth-file-text",
                "No log lines yet",
                "Run a drawing or watch a topology, and its workers' logs appear here."));
        list.addEventFilter(
                MouseEvent.MOUSE_PRESSED, event -> reader.following().set(false));
        list.addEventFilter(
                ScrollEvent.SCROLL,
                event -> reader.following().set(reader.following().get() && event.getDeltaY() <= 0));
        list.setOnKeyPressed(key -> {
            if (key.isShortcutDown() && key.getCode() == KeyCode.C) {
                Clipboard.getSystemClipboard()
                        .setContent(Map.of(
                                DataFormat.PLAIN_TEXT,
                                list.getSelectionModel().getSelectedItems().stream()
                                        .map(Excerpt.Line::written)
                                        .collect(joining("\n"))));
            }
        });
        getChildren().add(new VBox(growing(note), growing(list)));
        VBox.setVgrow(note, Priority.NEVER);
        showExcerpt(Excerpt.NONE, reader.excerpt().getValue());
        reader.excerpt().subscribe(this::showExcerpt);
    }

    /** The controls for the pane's header. */
    public Node tools() {
        return tools;
    }

    private void showExcerpt(Excerpt before, Excerpt now) {
        say(note, now.note());
        tools.setVisible(now.page().isPresent());
        if (!files.isShowing()) {
            files.setValue(now.file().orElse(null));
        }
        List<Excerpt.Line> lines = now.lines();
        if (!lines.equals(before.lines())) {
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
            // The list scrolls by its last layout, which had other lines, and perhaps another height.
            list.applyCss();
            list.layout();
            list.scrollTo(marked >= 0 ? Math.max(0, marked - 1) : onwards ? 0 : lines.size() - 1);
        }
    }

    private static final class Row extends ListCell<Excerpt.Line> {
        @Override
        protected void updateItem(Excerpt.@Nullable Line line, boolean empty) {
            super.updateItem(line, empty);
            String text = line == null ? "" : line.shown().replace("\t", "    ");
            setText(text.length() > LONGEST_SHOWN ? text.substring(0, LONGEST_SHOWN) + "…" : text);
            state(this, "marked", line != null && line.marked());
            state(this, "warning", line != null && line.level() == Level.WARN);
            state(this, "error", line != null && line.level().compareTo(Level.ERROR) >= 0);
        }
    }
}
