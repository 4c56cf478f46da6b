package dev.isobar.app.operate.trace;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.say;
import static dev.isobar.app.kit.control.Nodes.scrolling;

import atlantafx.base.theme.Styles;
import dev.isobar.app.canvas.CanvasView;
import dev.isobar.app.canvas.diagram.RecordPath;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.control.TextTable;
import dev.isobar.app.operate.monitor.LiveNumbers;
import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.components.probe.protocol.SampledRow;
import dev.isobar.components.probe.protocol.TraceReport;
import dev.isobar.workflows.trace.Lead;
import dev.isobar.workflows.trace.RecordFollower;
import dev.isobar.workflows.trace.RowText;
import dev.isobar.workflows.trace.Story;
import dev.isobar.workflows.trace.StoryStop;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Lists the stops of the record that is followed, and puts its path on the canvas. */
public final class StoryPane extends BorderPane {
    private record Following(WatchedTopology watched, CanvasView canvas, Lead lead) {}

    private final RecordFollower follower;
    private final Background background;
    private final ObjectProperty<Following> following = new SimpleObjectProperty<>();
    private final Label title = label("");
    private final Label notes = paragraph("", "log-note");
    private final TextTable<StoryStop> stops = new TextTable<>(stop -> stop, "");
    private final VBox details = column("story-details");
    private final List<Action> actions;
    private Story story = new Story("", List.of(), List.of(), List.of());
    private Background.Job asking = Background.Job.NONE;

    /** Stops following once {@code inFront} is another run. */
    public StoryPane(RecordFollower follower, ObservableValue<WatchedTopology> inFront, Background background) {
        this.follower = follower;
        this.background = background;
        Action again = new Action("Refresh the Path", () -> follow(following.get()))
                .icon("fth-refresh-cw")
                .when(isOpen());
        Action stop = new Action("Stop Following", this::stop).icon("fth-x").when(isOpen());
        actions = List.of(again, stop);
        stops.text("Card", 1, StoryStop::card)
                .number("After", row -> text(story.after(row)), row -> nanos(story.after(row)))
                .number("Took", row -> text(row.took()), row -> nanos(row.took()))
                .text("What happened", 1.9, StoryStop::what)
                .text("Values", 2.2, StoryStop::news)
                .setAccessibleText("The record's stops");
        stops.getSelectionModel().selectedItemProperty().subscribe(this::showDetails);
        ScrollPane side = scrolling(details);
        side.prefWidthProperty().bind(widthProperty().multiply(0.3));
        getStyleClass().add("story");
        setTop(column(
                "story-tools", row("pane-bar", growing(title), again.iconButton(), stop.iconButton()), growing(notes)));
        setCenter(stops);
        setRight(side);
        setMinSize(0, 0);
        inFront.subscribe(now -> {
            if (following.get() != null
                    && (now == null || !now.is(following.get().watched()))) {
                stop();
            }
        });
    }

    public List<Action> actions() {
        return actions;
    }

    public ObservableValue<Boolean> isOpen() {
        return following.map(any -> true).orElse(false);
    }

    public void follow(WatchedTopology watched, CanvasView canvas, Lead lead) {
        follow(new Following(watched, canvas, lead));
    }

    private void follow(Following next) {
        clear();
        following.set(next);
        title.setText("Asking the workers…");
        stops.sayWhenEmpty("");
        asking = background.run(
                () -> follower.follow(
                        next.watched().connection(), next.watched().topology().id(), next.lead()),
                told -> show(told, next.canvas()),
                failure -> {
                    title.setText("The record cannot be followed");
                    say(notes, failure);
                });
    }

    private void show(Story told, CanvasView canvas) {
        story = told;
        title.setText("The path of " + RowText.oneLine(told.origin()));
        say(notes, String.join(" ", told.notes()));
        stops.sayWhenEmpty("Tap a wire, and follow a newer tuple.");
        stops.show(told.stops());
        canvas.show(StoryPaths.of(told));
        // The stop that the user is most likely after: a rejection, a window to go on from, or else the last.
        told.stops().stream()
                .reduce((best, next) -> rank(next) >= rank(best) ? next : best)
                .ifPresent(stops.getSelectionModel()::select);
    }

    private static int rank(StoryStop stop) {
        return stop.is(TraceReport.Outcome.REJECTED)
                ? 3
                : stop.is(TraceReport.Outcome.HELD) ? 2 : stop.arrived() ? 1 : 0;
    }

    private void showDetails(@Nullable StoryStop stop) {
        details.getChildren().clear();
        if (stop == null) {
            return;
        }
        Following now = following.get();
        now.canvas().reveal(stop.card());
        details.getChildren()
                .addAll(
                        label(
                                stop.card()
                                        + stop.at()
                                                .map(at -> " at " + LiveNumbers.time(at))
                                                .orElse(""),
                                "name"),
                        paragraph(stop.what()));
        for (Lead.Result result : story.results()) {
            if (stop.is(TraceReport.Outcome.HELD) && result.card().equals(stop.card())) {
                Action go = new Action("Follow This Result", () -> follow(now.watched(), now.canvas(), result));
                details.getChildren()
                        .addAll(go.icon("fth-git-commit").button(Styles.SMALL), paragraph(result.values(), "code"));
            }
        }
        stop.input()
                .ifPresent(row -> addRow(
                        "Came"
                                + stop.from()
                                        .map(from -> " from " + from.component())
                                        .orElse(""),
                        row));
        stop.outputs().forEach(output -> output.rows().forEach(row -> addRow("Left on " + output.stream(), row)));
    }

    private void addRow(String heading, SampledRow row) {
        details.getChildren()
                .addAll(label(heading, "help"), paragraph(String.join("\n", RowText.typedParts(row)), "code"));
    }

    private void stop() {
        clear();
        following.set(null);
    }

    private void clear() {
        asking.cancel();
        stops.getSelectionModel().clearSelection();
        stops.show(List.of());
        say(notes, "");
        if (following.get() != null) {
            following.get().canvas().show(RecordPath.NONE);
        }
    }

    private static String text(Optional<Duration> time) {
        return time.map(RowText::of).orElse(LiveNumbers.MISSING);
    }

    private static double nanos(Optional<Duration> time) {
        return time.map(known -> (double) known.toNanos()).orElse(Double.MAX_VALUE);
    }
}
