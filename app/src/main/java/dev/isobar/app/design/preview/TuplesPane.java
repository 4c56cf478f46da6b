package dev.isobar.app.design.preview;

import atlantafx.base.theme.Styles;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.design.preview.PreviewSession.State;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.kit.control.TuplesTable;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.compiler.preview.PreviewTuple;
import dev.isobar.model.Wire;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.workflows.build.Previews;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressIndicator;
import javafx.scene.control.TextInputDialog;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Shows the preview of the drawing in front, for whatever is selected there. */
public final class TuplesPane extends BorderPane {
    private final Previews previews;

    private final Dialogs dialogs;
    private final ObservableValue<PreviewSession> session;
    private final ObservableValue<State> state;
    private final ObservableValue<Selection> selection;
    private final TuplesTable<PreviewTuple> table = new TuplesTable<>(tuple -> tuple);
    private final ChoiceBox<SelectedTuples> streams = Nodes.styled(new ChoiceBox<>(), Styles.SMALL);
    private final Label title = Nodes.label("");
    private final ProgressIndicator busy = new ProgressIndicator();
    private final Action start;
    private final Action editInput;
    private final Action saveTest;
    private final Action stop;
    private final Node tools;

    /** {@code session} is absent while no drawing is in front. {@code reveal} brings this pane into view. */
    public TuplesPane(ObservableValue<PreviewSession> session, Previews previews, Dialogs dialogs, Runnable reveal) {

        this.previews = previews;

        this.dialogs = dialogs;
        this.session = session;
        state = session.flatMap(PreviewSession::state).orElse(State.OFF);
        selection = session.flatMap(shown -> shown.document().selection()).orElse(Selection.NONE);

        start = new Action("Start Preview", () -> {
                    reveal.run();
                    session.getValue().start();
                })
                .named(state.map(now -> now.on() ? "Refresh Preview" : "Start Preview"))
                .when(session.map(present -> true))
                .icon("fth-refresh-cw")
                .key("Shortcut+T");
        editInput = new Action("Edit Preview Input…", this::editInput)
                .when(state.map(State::on))
                .icon("fth-edit-3");
        saveTest = new Action("Save Preview as Test…", this::askToSave)
                .when(state.map(now -> now.result().isPresent() && !now.busy()))
                .icon("fth-check-square");
        stop = new Action("Stop Preview", () -> session.getValue().stop())
                .when(state.map(State::on))
                .icon("fth-x");

        streams.setAccessibleText("Stream");
        streams.valueProperty().subscribe(this::showTuples);
        busy.setPrefSize(14, 14);
        tools = Nodes.row(
                "tuples-tools",
                title,
                streams,
                busy,
                Nodes.growing(new Region()),
                editInput.iconButton(),
                saveTest.iconButton(),
                start.iconButton(),
                stop.iconButton());
        state.subscribe(now -> update());
        selection.subscribe(this::update);
    }

    public List<Action> actions() {
        return List.of(start, editInput, saveTest, stop);
    }

    private void update() {
        State now = state.getValue();
        setTop(now.on() ? tools : null);
        busy.setVisible(now.busy());
        List<SelectedTuples> selected = now.result()
                .map(result -> SelectedTuples.in(result, selection.getValue()))
                .orElse(List.of());
        String chosen = streams.getValue() == null ? "" : streams.getValue().title();
        streams.getItems().setAll(selected);
        streams.setValue(selected.stream()
                .filter(one -> one.title().equals(chosen))
                .findFirst()
                .or(() -> selected.stream().findFirst())
                .orElse(null));
        Nodes.show(streams, selected.size() > 1);
        Nodes.say(title, selected.size() == 1 ? selected.get(0).toString() : "");
        showTuples(streams.getValue());
    }

    private void showTuples(@Nullable SelectedTuples selected) {
        State now = state.getValue();
        if (!now.on()) {
            VBox off = note(
                    "See the tuples that a wire would carry. This runs the drawing's code on each source's first records; sinks do not run.");
            off.getChildren().add(start.button(Styles.SMALL));
            setCenter(off);
        } else if (now.failure().isPresent()) {
            setCenter(Nodes.scrolling(Nodes.paragraph(now.failure().get(), "tuples-failure", Styles.DANGER)));
        } else if (selected == null) {
            setCenter(note(
                    now.result().isEmpty() ? "Building the preview…" : "Select a wire or a card to see its tuples."));
        } else if (selected.tuples().isEmpty()) {
            setCenter(note("This, or something that feeds it, has a problem. The Problems tab says which."));
        } else {
            table.setPlaceholder(note("No tuple comes this way. Edit the preview's input to try others."));
            table.setHeadings(selected.headings(), selected.tuples().get());
            table.getItems().setAll(selected.tuples().get());
            setCenter(table);
        }
    }

    private static VBox note(String advice) {
        return Nodes.column("placeholder-note", Nodes.paragraph(advice, "advice"));
    }

    /** Edits the input of the source that feeds the selection, or else of the first source. */
    private void editInput() {
        PreviewSession shown = session.getValue();
        CheckedTopology drawing = shown.document().checkedNow();
        Selection selected = selection.getValue();
        Optional<CheckedComponent> card = selected.onlyCard()
                .or(() -> selected.onlyWire().map(Wire.Id::from))
                .flatMap(drawing::component);
        Predicate<CheckedComponent> isFed = found -> !found.inputs().isEmpty() && !shown.hasInput(found.id());
        for (int steps = drawing.components().size();
                steps > 0 && card.filter(isFed).isPresent();
                steps--) {
            card = card.flatMap(found -> drawing.component(found.inputs().get(0).from()));
        }
        Stream.concat(card.stream(), drawing.components().values().stream())
                .filter(found -> found.role() == ComponentType.Role.SOURCE || shown.hasInput(found.id()))
                .filter(found -> found.output(ComponentType.DEFAULT_STREAM).isPresent())
                .findFirst()
                .ifPresentOrElse(
                        source -> new InputDialog(shown, source, dialogs).show(),
                        () -> dialogs.fail("There is no input to edit", "Add a source, and give it its fields."));
    }

    private void askToSave() {
        PreviewSession.Result result = state.getValue().result().orElseThrow();
        Optional<Path> file = session.getValue().document().file();
        TestSession tests = session.getValue().tests();
        if (file.isEmpty()) {
            dialogs.fail("Save the drawing first", "Its tests are kept in a folder beside it.");
            return;
        }
        TextInputDialog dialog = new TextInputDialog("first-records");
        dialogs.attach(dialog);
        dialog.setGraphic(null);
        dialog.setHeaderText("Save this input and its outputs as a test");
        dialog.setContentText("Name");
        dialog.getEditor().setAccessibleText("Test name");
        dialog.setOnHidden(event -> Optional.ofNullable(dialog.getResult())
                .ifPresent(name -> dialogs.attempt(
                        "Cannot save the test",
                        () -> previews.saveTest(file.get(), name.strip(), result.drawing(), result.preview()),
                        saved -> {
                            Nodes.say(title, "Saved " + saved.subpath(saved.getNameCount() - 3, saved.getNameCount()));
                            tests.list(found -> {}, failure -> dialogs.fail("Cannot list the tests", failure));
                        })));
        dialog.show();
    }
}
