package dev.isobar.app.operate.monitor;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.say;
import static dev.isobar.app.kit.control.Nodes.show;
import static dev.isobar.app.kit.control.Nodes.state;
import static dev.isobar.app.kit.control.Nodes.styled;
import static dev.isobar.app.kit.control.Nodes.whole;

import atlantafx.base.theme.Styles;
import dev.isobar.app.canvas.CanvasView;
import dev.isobar.app.canvas.ZoomBar;
import dev.isobar.app.canvas.diagram.Figures;
import dev.isobar.app.canvas.diagram.Folding;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.operate.clusters.VerdictIcon;
import dev.isobar.cluster.health.Verdict;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.javafx.FontIcon;

/** A canvas with a monitor's figures on it, its status above and a card's errors on request. */
public final class LiveCanvas extends StackPane {
    private final Label word = whole("", "word");
    private final Label reason = paragraph("", "reason");
    private final Label facts = paragraph("", "facts");
    private final HBox status = row("status", word, column("words", reason, facts));
    private final Label hint = paragraph("", "notice");
    private final CanvasView canvas;
    private final VBox notes;
    private final ErrorOverlay errors;
    private final ExecutorOverlay executors;
    private final Node deadLetters;
    private Optional<String> rejecting = Optional.empty();

    public LiveCanvas(CanvasView canvas, Monitor monitor, ErrorLinks links) {
        this.canvas = canvas;
        errors = new ErrorOverlay(monitor, links, canvas::requestFocus);
        executors = new ExecutorOverlay(monitor, canvas::requestFocus);
        Label note = paragraph("");
        Node dismiss = new Action("Dismiss", () -> monitor.note().set(""))
                .icon("fth-x")
                .iconButton();
        HBox outcome = styled(row("notice", note, dismiss), "outcome");
        monitor.note().subscribe(text -> {
            note.setText(text);
            show(outcome, !text.isEmpty());
        });
        notes = column(
                "notes",
                canvas.groups().bar(),
                pastNote(monitor),
                status,
                new CrashLogs(monitor, links),
                outcome,
                hint);
        notes.setFillWidth(false);
        notes.setPickOnBounds(false);
        deadLetters = Action.smallButton(
                "Dead Letters",
                "fth-inbox",
                () -> rejecting.ifPresent(card -> links.openDeadLetters(monitor.inView(), card)));
        status.getChildren().add(deadLetters);
        status.mouseTransparentProperty().bind(deadLetters.visibleProperty().not());
        hint.setMouseTransparent(true);
        setMinSize(0, 0);
        Region frame = styled(new Region(), "past-frame");
        frame.setMouseTransparent(true);
        frame.visibleProperty().bind(monitor.cursor().time().map(any -> true).orElse(false));
        getChildren().addAll(canvas, notes, new ZoomBar(canvas), frame);
        Stream.of(executors, errors)
                .forEach(overlay -> Nodes.once(
                        overlay.visibleProperty(), () -> getChildren().add(overlay)));
        setHint("");
        monitor.snapshot().subscribe(snapshot -> {
            showFigures(snapshot);
            show(status, snapshot.isPresent());
            snapshot.ifPresent(seen -> showStatus(StatusLine.of(seen), seen.isPast()));
        });
        canvas.groups()
                .folding()
                .subscribe((before, now) -> showFigures(monitor.snapshot().getValue()));
        canvas.selection().subscribe(errors::close);
        canvas.selection().subscribe(executors::close);
        canvas.addEventFilter(MouseEvent.MOUSE_CLICKED, click -> {
            Node hit = click.getPickResult().getIntersectedNode();
            if (click.isStillSincePress() && isIn("marker", hit)) {
                canvas.selection().get().onlyCard().ifPresent(this::openErrors);
            } else if (click.isStillSincePress() && isIn("executors", hit)) {
                canvas.selection().get().onlyCard().ifPresent(executors::open);
            }
        });
    }

    @Override
    protected void layoutChildren() {
        super.layoutChildren();
        notes.layout();
        // The sheets are opened to be read, and may cover cards. What is as tall as the canvas does not float.
        canvas.keepClear(Stream.concat(notes.getChildren().stream(), getChildren().stream())
                .filter(node -> node.isVisible() && !node.equals(errors) && !node.equals(executors))
                .map(node -> canvas.sceneToLocal(node.localToScene(node.getLayoutBounds())))
                .filter(box -> box.getHeight() > 0 && box.getHeight() < getHeight() / 2)
                .toList());
    }

    /** A line below the status; empty for none. */
    public void setHint(String text) {
        say(hint, text);
    }

    /** Opens a component's errors, or those of a group's first card that has any. False if none was reported. */
    public boolean openErrors(String id) {
        return errors.open(id) || folding().cardsIn(id).stream().anyMatch(errors::open);
    }

    Folding folding() {
        return canvas.groups().folding().getValue();
    }

    private void showFigures(Optional<Snapshot> snapshot) {
        Figures figures = snapshot.map(LiveFigures::of).orElse(Figures.NONE);
        canvas.show(snapshot.flatMap(Snapshot::live)
                .map(live -> GroupFigures.plus(figures, live, folding()))
                .orElse(figures));
    }

    private static Node pastNote(Monitor monitor) {
        Label when = whole("", "name");
        Node back = new Action("Back to the Drawing", monitor.cursor()::leave)
                .named(monitor.last()
                        .flatMap(watched -> monitor.liveSnapshot()
                                .map(live -> watched.cluster().isHistoryOnly()
                                        ? "Go to the End"
                                        : live.isPresent() ? "Back to Live" : null)))
                .button(Styles.SMALL);
        HBox note = row("past", new FontIcon("fth-rotate-ccw"), when, back);
        monitor.cursor().time().subscribe(then -> {
            show(note, then != null);
            when.setText(then == null ? "" : "The past: " + LiveNumbers.clock(then));
        });
        return note;
    }

    /** Opens a running component into its executors. */
    public void openExecutors(String component) {
        executors.open(component);
    }

    private static boolean isIn(String style, @Nullable Node node) {
        return node != null && (node.getStyleClass().contains(style) || isIn(style, node.getParent()));
    }

    private void showStatus(StatusLine now, boolean past) {
        word.setText((past ? "Then: " : "") + now.word());
        word.setGraphic(new VerdictIcon(now.state()));
        say(reason, now.reason());
        say(facts, now.facts());
        rejecting = now.rejecting();
        show(deadLetters, rejecting.isPresent() && !past);
        for (Verdict.State each : Verdict.State.values()) {
            state(status, each.name().toLowerCase(Locale.ROOT), each == now.state());
        }
    }
}
