package dev.isobar.app.operate.logs;

import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.styled;

import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.control.Choices;
import dev.isobar.app.kit.dialog.FileChoosers;
import dev.isobar.cluster.logs.Level;
import dev.isobar.cluster.logs.LogFile;
import dev.isobar.cluster.logs.LogFilter;
import dev.isobar.cluster.logs.LogPage;
import dev.isobar.workflows.deploy.RunLogs;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ListCell;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;

/** The controls above a log: which run and log, the filters, search, paging and following. */
final class LogTools extends HBox {
    private static final DateTimeFormatter SUBMITTED = DateTimeFormatter.ofPattern("MM-dd HH:mm", Locale.ROOT);
    private static final javafx.util.Duration TYPING_PAUSE = javafx.util.Duration.millis(300);

    private final LogReader reader;
    private final ComboBox<Optional<RunLogs.Run>> runs = Choices.list(
            List.of(Optional.empty()), run -> run.map(LogTools::label).orElse("This run"));
    private final ComboBox<Optional<LogFile>> files = Choices.list(
            List.of(Optional.empty()), file -> file.map(LogFile::toString).orElse("All workers"));
    private final ComboBox<Optional<String>> components =
            Choices.list(List.of(Optional.empty()), id -> id.orElse("All components"));
    private final ComboBox<Optional<Level>> levels = Choices.list(
            List.of(Optional.empty(), Optional.of(Level.INFO), Optional.of(Level.WARN), Optional.of(Level.ERROR)),
            level -> level.map(least -> least + "+").orElse("All levels"));
    private final TextField text = new TextField();
    private final PauseTransition typing = new PauseTransition(TYPING_PAUSE);
    private boolean updating;

    LogTools(LogReader reader, Supplier<List<String>> componentIds, FileChoosers choosers, Action logLevel) {
        this.reader = reader;
        getStyleClass().add("pane-bar");
        setAlignment(Pos.CENTER_LEFT);
        runs.setAccessibleText("Run of the topology");
        // The bar has no room for a run's id.
        runs.setButtonCell(new ListCell<>() {
            @Override
            protected void updateItem(Optional<RunLogs.Run> run, boolean blank) {
                super.updateItem(run, blank);
                setText(!blank && run.isPresent() ? "Earlier" : "This run");
            }
        });
        runs.setOnShowing(event -> reader.listRuns(found -> offer(runs, found)));
        runs.setOnAction(event -> byUser(() -> reader.chooseRun(runs.getValue())));
        files.setAccessibleText("Log file");
        // Workers come and go, so the list is fetched again whenever the user opens it.
        files.setOnShowing(event -> reader.listFiles(found -> offer(files, found)));
        files.setOnAction(event -> byUser(() -> reader.choose(files.getValue())));
        components.setAccessibleText("Component");
        components.setOnShowing(event -> offer(components, componentIds.get()));
        components.setOnAction(event -> byUser(this::filter));
        levels.setAccessibleText("Level");
        levels.setOnAction(event -> byUser(this::filter));
        text.setAccessibleText("Filter the log");
        text.setPromptText("Filter; Enter searches");
        text.textProperty().subscribe((before, now) -> byUser(typing::playFromStart));
        text.setOnAction(event -> search());
        typing.setOnFinished(event -> filter());
        CheckBox follow = new CheckBox("Follow");
        follow.setMinWidth(USE_PREF_SIZE);
        follow.selectedProperty().bindBidirectional(reader.following());
        ObservableValue<LogPage> page = reader.excerpt().map(now -> now.page().orElse(null));
        ObservableValue<LogFile> file = reader.chosen().map(chosen -> chosen.orElse(null));
        getChildren()
                .addAll(
                        styled(runs, "runs"),
                        styled(files, "files"),
                        styled(components, "components"),
                        styled(levels, "levels"),
                        growing(text),
                        new Action("Search All Logs", this::search)
                                .icon("fth-search")
                                .iconButton(),
                        new Action("Earlier Lines", reader::earlier)
                                .icon("fth-chevrons-up")
                                .when(page.map(shown -> shown.start() > 0))
                                .iconButton(),
                        new Action("Later Lines", reader::later)
                                .icon("fth-chevrons-down")
                                .when(page.map(shown -> true))
                                .iconButton(),
                        new Action("Download This Log…", () -> download(choosers, file.getValue()))
                                .icon("fth-download")
                                .when(file.map(chosen -> true))
                                .iconButton(),
                        logLevel.iconButton(),
                        follow);
        reader.watched().subscribe(watched -> {
            setDisable(watched == null);
            offer(runs, List.of());
            offer(files, List.of());
        });
        reader.earlierRun().subscribe(run -> {
            withoutEvents(() -> runs.setValue(run));
            offer(files, List.of());
        });
        reader.chosen().subscribe(chosen -> withoutEvents(() -> files.setValue(chosen)));
        reader.filter()
                .subscribe(filter -> withoutEvents(() -> {
                    components.setValue(filter.component());
                    levels.setValue(filter.least());
                    if (!filter.text().equals(text.getText())) {
                        text.setText(filter.text());
                    }
                }));
    }

    private static String label(RunLogs.Run run) {
        return SUBMITTED.format(run.submitted().atZone(ZoneId.systemDefault())) + "  " + run.id()
                + run.failure().map(why -> ", failed: " + why).orElse("");
    }

    private void filter() {
        typing.stop();
        reader.filter().set(new LogFilter(components.getValue(), levels.getValue(), text.getText(), false));
    }

    private void search() {
        filter();
        reader.search();
    }

    private void download(FileChoosers choosers, LogFile file) {
        String name = (file.topologyId() + "-" + file.worker() + "-" + file.name()).replaceAll("[^\\w.-]", "_");
        choosers.save("Download " + file, Path.of(System.getProperty("user.home")), name)
                .ifPresent(target -> reader.download(file, target));
    }

    private <T> void offer(ComboBox<Optional<T>> box, List<T> values) {
        List<Optional<T>> items = Stream.concat(
                        Stream.of(Optional.<T>empty()), values.stream().map(Optional::of))
                .toList();
        if (!items.equals(box.getItems())) {
            withoutEvents(() -> {
                Optional<T> value = box.getValue();
                box.getItems().setAll(items);
                box.setValue(value);
            });
        }
    }

    /** Changes controls without triggering {@link #byUser}: JavaFX also fires their events for changes made in code. */
    private void withoutEvents(Runnable change) {
        updating = true;
        change.run();
        updating = false;
    }

    private void byUser(Runnable reaction) {
        if (!updating) {
            reaction.run();
        }
    }
}
