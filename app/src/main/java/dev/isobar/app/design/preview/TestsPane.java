package dev.isobar.app.design.preview;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.isobar.app.design.preview.TestSession.State;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.compiler.preview.OutputDifference;
import dev.isobar.workflows.build.TestResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.javafx.FontIcon;

/** Lists and runs the saved tests of the drawing in front, and shows how a failed one differs. */
public final class TestsPane extends BorderPane {
    private final ObservableValue<TestSession> session;
    private final ObservableValue<State> state;
    private final Dialogs dialogs;
    private final Links links;
    private final ListView<Entry> list = Nodes.styled(new ListView<>(), "test-list", Styles.DENSE, Tweaks.EDGE_TO_EDGE);
    private final DifferenceTable differences = new DifferenceTable(this::selectCard);
    private final Label summary = Nodes.label("");

    /** Null unless the selected test has failed on the drawing as it is now. */
    private final ObjectProperty<TestResult.Compared> acceptable = new SimpleObjectProperty<>();

    private final List<Action> actions;
    private final Node tools;

    /** What the pane needs of the rest of the window. */
    public interface Links {
        /** Brings the pane into view, saves the project's open code, and goes on. */
        void prepare(Runnable then);

        void select(String card);
    }

    /** A test, or one of a failed test's outputs. */
    private record Entry(Path file, Optional<OutputDifference> output, String text, String icon, String style) {}

    /** {@code preview} is absent while no drawing is in front. */
    public TestsPane(ObservableValue<PreviewSession> preview, Dialogs dialogs, Links links) {
        this.dialogs = dialogs;
        this.links = links;
        session = preview.map(PreviewSession::tests);
        state = session.flatMap(TestSession::state);
        Action runAll = new Action("Run All Tests", () -> links.prepare(this::runAll))
                .icon("fth-play")
                .key("Shortcut+Shift+T")
                .when(session.map(present -> true));
        Action runOne = new Action("Run Selected Test", this::runSelected)
                .when(list.getSelectionModel().selectedItemProperty().isNotNull());
        Action accept = new Action("Accept New Result…", this::askToAccept)
                .icon("fth-check")
                .when(acceptable.isNotNull());
        Action stop = new Action("Stop Tests", () -> session.getValue().stop())
                .icon("fth-x")
                .when(state.map(now -> !now.waiting().isEmpty()));
        actions = List.of(runAll, runOne, accept, stop);
        tools = Nodes.row(
                "pane-bar",
                runAll.button(Styles.SMALL),
                runOne.button(Styles.SMALL),
                summary,
                Nodes.growing(new Region()),
                accept.button(Styles.SMALL),
                stop.iconButton());
        list.setAccessibleText("Tests");
        list.setCellFactory(view -> new EntryCell());
        list.setOnMouseClicked(click -> selectCard());
        list.setOnKeyReleased(key -> {
            if (key.getCode() == KeyCode.ENTER) {
                selectCard();
            }
        });
        list.getSelectionModel().selectedItemProperty().subscribe(this::showSelected);
        getStyleClass().add("tests");
        setMinSize(0, 0);
        state.subscribe(now -> update());
    }

    public List<Action> actions() {
        return actions;
    }

    /** Looks for tests that have been saved or deleted. */
    public void refresh() {
        list(found -> {});
    }

    private void list(Consumer<List<Path>> then) {
        Optional.ofNullable(session.getValue())
                .ifPresent(tests -> tests.list(then, failure -> dialogs.fail("Cannot list the tests", failure)));
    }

    private void runAll() {
        Optional.ofNullable(session.getValue()).ifPresent(tests -> list(tests::run));
    }

    private void runSelected() {
        TestSession tests = session.getValue();
        selected().ifPresent(entry -> links.prepare(() -> tests.run(List.of(entry.file()))));
    }

    private void askToAccept() {
        TestSession tests = session.getValue();
        TestResult.Compared result = acceptable.get();
        dialogs.ask(
                "Accept the new result of " + nameOf(result.file()) + "?",
                "The test keeps its inputs, and from now on expects what the drawing gave. This rewrites "
                        + result.file() + ".",
                new Dialogs.Answer(
                        "Accept",
                        () -> tests.accept(result, failure -> dialogs.fail("Cannot accept the result", failure))));
    }

    private void update() {
        State now = state.getValue();
        List<Entry> entries = now == null
                ? List.of()
                : now.files().stream()
                        .flatMap(file -> entries(now, file).stream())
                        .toList();
        if (!entries.equals(list.getItems())) {
            Optional<Entry> before = selected();
            list.getItems().setAll(entries);
            before.flatMap(was -> entries.stream()
                            .filter(entry -> entry.file().equals(was.file()))
                            .max(Comparator.comparing(entry -> entry.output().equals(was.output()))))
                    .or(() -> entries.stream()
                            .filter(entry -> entry.style().equals("failed"))
                            .findFirst())
                    .ifPresent(list.getSelectionModel()::select);
        }
        setTop(entries.isEmpty() ? null : tools);
        setLeft(entries.isEmpty() ? null : list);
        summary.setText(now == null ? "" : summaryOf(now));
        showSelected();
    }

    private static List<Entry> entries(State now, Path file) {
        String name = nameOf(file);
        TestResult result = now.result(file).orElse(null);
        if (now.waiting().contains(file)) {
            String word = now.waiting().get(0).equals(file) ? ": running…" : ": waiting";
            return List.of(new Entry(file, Optional.empty(), name + word, "fth-clock", "untried"));
        } else if (result == null) {
            return List.of(new Entry(file, Optional.empty(), name, "fth-circle", "untried"));
        }
        String when = now.isOutdated(file) ? " before the last edit" : "";
        if (result.passed()) {
            return List.of(new Entry(file, Optional.empty(), name + ": passed" + when, "fth-check-circle", "passed"));
        }
        List<Entry> entries = new ArrayList<>();
        entries.add(new Entry(file, Optional.empty(), name + ": failed" + when, "fth-x-circle", "failed"));
        for (OutputDifference output : outputsOf(result)) {
            entries.add(new Entry(
                    file,
                    Optional.of(output),
                    output.label() + ": " + output.summary(),
                    "fth-corner-down-right",
                    "output"));
        }
        return entries;
    }

    private static String summaryOf(State now) {
        long passed = now.outcomes().values().stream()
                .filter(outcome -> outcome.result().passed())
                .count();
        return now.outcomes().isEmpty()
                ? ""
                : passed + " passed, " + (now.outcomes().size() - passed) + " failed";
    }

    private void showSelected() {
        State now = state.getValue();
        Optional<TestResult> result = selectedResult();
        acceptable.set(
                result.orElse(null) instanceof TestResult.Compared compared
                                && !compared.passed()
                                && now.waiting().isEmpty()
                                && !now.isOutdated(compared.file())
                        ? compared
                        : null);
        Optional<OutputDifference> output = selectedOutput();
        if (now == null) {
            setCenter(Nodes.placeholder("fth-check-square", "No drawing is in front", "Open one to run its tests."));
        } else if (now.files().isEmpty()) {
            setCenter(Nodes.placeholder(
                    "fth-check-square",
                    "This drawing has no tests",
                    "Choose Run > Start Preview, and then Run > Save Preview as Test."));
        } else if (output.filter(found -> !found.tuples().isEmpty()).isPresent()) {
            differences.show(output.orElseThrow().tuples());
            setCenter(differences);
        } else if (result.filter(found -> !found.passed()).isPresent()) {
            List<String> reasons = output.map(OutputDifference::sentences).orElseGet(result.orElseThrow()::reasons);
            setCenter(Nodes.scrolling(Nodes.paragraph(String.join("\n", reasons), "tuples-failure", Styles.DANGER)));
        } else {
            setCenter(Nodes.column(
                    "placeholder-note",
                    Nodes.paragraph(
                            result.isPresent()
                                    ? "The drawing gives the tuples that this test expects."
                                    : "A test runs the drawing's code on saved inputs, and compares the tuples. No sink writes.",
                            "advice")));
        }
    }

    private Optional<Entry> selected() {
        return Optional.ofNullable(list.getSelectionModel().getSelectedItem());
    }

    private Optional<TestResult> selectedResult() {
        return Optional.ofNullable(state.getValue())
                .flatMap(now -> selected().flatMap(entry -> now.result(entry.file())));
    }

    /** For a test, its first output that differs. */
    private Optional<OutputDifference> selectedOutput() {
        return selected()
                .flatMap(Entry::output)
                .or(() -> selectedResult()
                        .flatMap(result -> outputsOf(result).stream().findFirst()));
    }

    private void selectCard() {
        selectedOutput().map(OutputDifference::component).ifPresent(links::select);
    }

    private static List<OutputDifference> outputsOf(TestResult result) {
        return result instanceof TestResult.Compared compared ? compared.differences() : List.of();
    }

    private static String nameOf(Path file) {
        return String.valueOf(file.getFileName()).replaceFirst("\\.json$", "");
    }

    private static final class EntryCell extends ListCell<Entry> {
        EntryCell() {
            // With no preferred width, a long name is cut short and the list does not scroll sideways.
            setPrefWidth(0);
            Nodes.explain(this, this::getText);
        }

        @Override
        protected void updateItem(@Nullable Entry entry, boolean empty) {
            super.updateItem(entry, empty);
            setText(entry == null ? "" : entry.text());
            setGraphic(entry == null ? null : Nodes.styled(new FontIcon(entry.icon()), entry.style()));
            Nodes.state(this, "output", entry != null && entry.output().isPresent());
        }
    }
}
