package dev.isobar.app.operate.results;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.row;

import atlantafx.base.theme.Styles;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.kit.control.TuplesTable;
import dev.isobar.app.operate.monitor.LiveNumbers;
import dev.isobar.compiler.preview.PreviewTuple;
import dev.isobar.model.Wire;
import dev.isobar.workflows.results.RunSettings;
import dev.isobar.workflows.results.SinkResult;
import dev.isobar.workflows.results.SinkResults;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ProgressIndicator;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;

/** Shows what one sink has written. It reads when it is told to, and never polls. */
public final class ResultsPane extends BorderPane {
    private final SinkResults results;
    private final Links links;
    private final Background background;
    private final StringProperty sink = new SimpleStringProperty();
    private final BooleanProperty hasRows = new SimpleBooleanProperty();
    private final TuplesTable<PreviewTuple> table = new TuplesTable<PreviewTuple>(row -> row).sortable();
    private final Label name = Nodes.whole("", "name");
    private final Label extent = Nodes.whole("");
    private final Label place = label("", "help");
    private final ProgressIndicator busy = new ProgressIndicator();
    private final List<Action> actions;
    private final Node tools;
    private Background.Job job = Background.Job.NONE;
    private boolean agreed;

    /** What the pane needs of the page in front. */
    public interface Links {
        /** The result is called on another thread. */
        Callable<RunSettings> settings();

        boolean isRunning();

        void showLogs();

        void tap(Wire.Id wire);

        /** The buttons that open the running topology's live pages. */
        Node pageLinks();
    }

    public ResultsPane(SinkResults results, Links links, Background background) {
        this.results = results;
        this.links = links;
        this.background = background;
        Action refresh =
                new Action("Refresh Results", this::read).icon("fth-refresh-cw").when(sink.isNotNull());
        Action copy = new Action("Copy Results", this::copy).icon("fth-copy").when(hasRows);
        actions = List.of(refresh, copy);
        busy.setPrefSize(14, 14);
        place.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        place.setAlignment(Pos.CENTER_RIGHT);
        Nodes.explain(place, place::getText);
        tools = row("pane-bar", name, extent, busy, growing(place), copy.iconButton(), refresh.iconButton());
        table.setAccessibleText("Results");
        getStyleClass().add("results");
        setMinSize(0, 0);
        clear();
    }

    public List<Action> actions() {
        return actions;
    }

    public void show(String card) {
        if (!card.equals(sink.get())) {
            clear();
            sink.set(card);
            name.setText(card);
            setTop(tools);
            setCenter(note("Reading…"));
        }
        read();
    }

    public void clear() {
        job.cancel();
        sink.set(null);
        agreed = false;
        dropRows();
        setTop(null);
        setCenter(Nodes.placeholder("fth-grid", "No sink is selected", "Select a sink's card to see what it wrote."));
    }

    private void read() {
        String card = sink.get();
        boolean mayConnect = agreed;
        Callable<RunSettings> settings = links.settings();
        job.cancel();
        busy.setVisible(true);
        job = background.run(
                () -> results.read(settings.call(), card, SinkResults.USUAL_ROWS, mayConnect),
                result -> {
                    busy.setVisible(false);
                    present(result);
                },
                failure -> {
                    busy.setVisible(false);
                    dropRows();
                    setCenter(Nodes.scrolling(paragraph(failure, "tuples-failure", Styles.DANGER)));
                });
    }

    private void present(SinkResult result) {
        if (result instanceof SinkResult.Rows found) {
            showRows(found);
            return;
        }
        dropRows();
        VBox note = note(result.sentence());
        if (result instanceof SinkResult.Question) {
            note.getChildren().add(Action.smallButton("Connect", "fth-link", () -> {
                agreed = true;
                read();
            }));
        } else if (result instanceof SinkResult.NotKept notKept) {
            note.getChildren()
                    .add(
                            links.isRunning()
                                    ? waysToSee(notKept)
                                    : paragraph("Run the drawing to see that, or a sample of its tuples.", "advice"));
        }
        setCenter(note);
    }

    private void showRows(SinkResult.Rows found) {
        extent.setText(found.rows().isEmpty() ? "" : found.sentence());
        place.setText(found.place() + " · read at " + LiveNumbers.clock(Instant.now()));
        table.setPlaceholder(note(found.sentence()
                + (links.isRunning() ? " Refresh once the sink has written." : " Run the drawing, and then refresh.")));
        table.show(
                found.columns().stream()
                        .map(column -> new TuplesTable.Heading(column, column))
                        .toList(),
                found.rows());
        hasRows.set(!found.rows().isEmpty());
        setCenter(table);
    }

    private Node waysToSee(SinkResult.NotKept sunk) {
        FlowPane buttons = new FlowPane(6, 6);
        buttons.setAlignment(Pos.CENTER);
        if (sunk.servesPage()) {
            buttons.getChildren().add(links.pageLinks());
        }
        if (sunk.logs()) {
            buttons.getChildren().add(Action.smallButton("Show the Log", "fth-terminal", links::showLogs));
        }
        for (Wire.Id wire : sunk.inputs()) {
            buttons.getChildren()
                    .add(Action.smallButton(
                            "Sample the Tuples from " + wire.from(), "fth-droplet", () -> links.tap(wire)));
        }
        return buttons;
    }

    private void dropRows() {
        extent.setText("");
        place.setText("");
        table.show(List.of(), List.of());
        hasRows.set(false);
    }

    private void copy() {
        List<PreviewTuple> selected = table.getSelectionModel().getSelectedItems();
        table.copy(selected.isEmpty() ? table.getItems() : selected);
    }

    private static VBox note(String advice) {
        return column("placeholder-note", paragraph(advice, "advice"));
    }
}
