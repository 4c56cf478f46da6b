package dev.isobar.app.operate.doctor;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.placeholder;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.scrolling;
import static dev.isobar.app.kit.control.Nodes.show;
import static dev.isobar.app.kit.control.Nodes.whole;

import atlantafx.base.theme.Styles;
import dev.isobar.app.canvas.CanvasView;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.operate.monitor.Monitor;
import dev.isobar.app.operate.monitor.Snapshot;
import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.cluster.doctor.Diagnosis;
import dev.isobar.cluster.doctor.Finding;
import dev.isobar.cluster.doctor.PendingResize;
import dev.isobar.cluster.doctor.Sizing;
import dev.isobar.cluster.health.Verdict;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** Shows the verdict, lists the findings, the root cause first, and marks their cards. A click leads to the card. */
public final class DoctorPane extends StackPane {
    private static final int MOST_ROWS = 30;

    private final DiagnosisTracker tracker = new DiagnosisTracker();
    private final ObservableValue<Monitor> monitor;
    private final ObservableValue<CanvasView> canvas;
    private final SizingAction sizingAction;
    private final Label state = whole("", "state");
    private final Label reason = paragraph("", "reason");
    private final Label summary = label("", "summary");
    private final TextField target = new TextField();
    private final Label refusal = paragraph("", "fault");
    private final VBox rows = column("findings");
    private final Label quiet = paragraph("", "hint");
    private final SizingTable sizing = new SizingTable(this::select);
    private final BorderPane content = new BorderPane();
    private final Node idle = placeholder(
            "fth-thermometer",
            "Nothing to examine",
            "Run a drawing or watch a topology. Whatever holds it back is named here, with what to do.");

    /** {@code monitor} and {@code canvas} hold null while the active page has none. */
    public DoctorPane(ObservableValue<Monitor> monitor, ObservableValue<CanvasView> canvas, SizingAction sizingAction) {
        this.monitor = monitor;
        this.canvas = canvas;
        this.sizingAction = sizingAction;
        target.setPromptText("offered");
        target.setAccessibleText("Target rate");
        target.setPrefColumnCount(7);
        target.textProperty().subscribe(this::retarget);
        content.setTop(row(
                "pane-bar",
                state,
                growing(reason),
                whole("Target rate"),
                target,
                whole("tuples/s", "help"),
                apply("Apply…").button(Styles.SMALL, Styles.ACCENT)));
        content.setCenter(scrolling(column("consultation", refusal, report(), summary, rows, quiet)));
        sizing.prefWidthProperty().bind(widthProperty().multiply(0.45));
        getStyleClass().add("doctor");
        setMinSize(0, 0);
        getChildren().addAll(idle, content);
        tracker.diagnosis().subscribe(this::refresh);
        canvas.subscribe((before, now) -> {
            Optional.ofNullable(before).ifPresent(left -> left.flag(Map.of()));
            flag();
        });
        // The target rate is cleared when the user turns to another page, but not by a redeploy.
        monitor.subscribe((before, now) -> target.clear());
        monitor.flatMap(Monitor::present).subscribe(live -> {
            if (live == null) {
                tracker.clear();
            } else {
                tracker.update(monitor.getValue().last().getValue(), live);
            }
        });
        monitor.flatMap(Monitor::snapshot).subscribe(this::flag);
        monitor.flatMap(Monitor::liveSnapshot)
                .map(snapshot -> snapshot.flatMap(Snapshot::failure).isPresent())
                .orElse(false)
                .subscribe(stale -> Nodes.state(content, "stale", stale));
    }

    public ObservableValue<Integer> count() {
        return tracker.diagnosis().map(now -> findings(now).size());
    }

    /** Enabled while a bolt needs more executors, unless the cluster's profile is read-only. */
    public Action apply(String name) {
        ObservableValue<Boolean> needed = tracker.diagnosis()
                .map(now -> now.flatMap(Diagnosis::sizing)
                        .filter(sized -> !sized.changes().isEmpty())
                        .isPresent());
        ObservableValue<Boolean> readOnly = monitor.flatMap(Monitor::liveSnapshot)
                .map(now -> now.filter(seen -> seen.watched().cluster().isReadOnly())
                        .isPresent());
        return new Action(name, this::apply).when(readOnly.flatMap(refused -> refused ? null : needed));
    }

    private Node report() {
        Label title = paragraph("", "evidence");
        Label lines = paragraph("", "advice");
        Node box = row(
                "report",
                growing(column("words", title, lines)),
                new Action("Dismiss the Report", tracker::dismissReport)
                        .icon("fth-x")
                        .iconButton());
        tracker.report().subscribe(now -> {
            show(box, now.isPresent());
            now.ifPresent(report -> {
                boolean done = !report.lines().isEmpty();
                title.setText(done ? "Before and after" : report.changes());
                lines.setText(
                        done
                                ? String.join("\n", report.lines())
                                : "Before and after follow once it runs steadily with these executors.");
            });
        });
        return box;
    }

    private void retarget(String text) {
        OptionalDouble rate = OptionalDouble.empty();
        Nodes.say(refusal, "");
        try {
            rate = text.isBlank() ? rate : OptionalDouble.of(Sizing.parseTarget(text));
        } catch (IllegalArgumentException e) {
            Nodes.say(refusal, String.valueOf(e.getMessage()));
        }
        tracker.setTarget(rate);
    }

    private void apply() {
        Diagnosis now = tracker.diagnosis().getValue().orElseThrow();
        Sizing sized = now.sizing().orElseThrow();
        WatchedTopology watched = monitor.getValue().last().getValue();
        sizingAction.apply(
                monitor.getValue(),
                sized,
                executors -> tracker.follow(
                        watched, new PendingResize(now.performance().orElseThrow(), executors, sized.target())));
    }

    private void refresh(Optional<Diagnosis> now) {
        idle.setVisible(now.isEmpty());
        content.setVisible(now.isPresent());
        List<Finding> findings = findings(now);
        int shown = Math.min(MOST_ROWS, findings.size());
        List<Node> views = rows.getChildren();
        views.subList(Math.min(shown, views.size()), views.size()).clear();
        for (int i = 0; i < shown; i++) {
            if (i == views.size()) {
                views.add(new FindingRow(this::select));
            }
            ((FindingRow) views.get(i)).show(findings.get(i));
        }
        now.ifPresent(this::describe);
        flag();
    }

    private void describe(Diagnosis now) {
        Verdict.State health = now.verdict().state();
        state.setText(health.label());
        Nodes.state(state, "trouble", health.isTrouble());
        Nodes.state(state, "healthy", health == Verdict.State.HEALTHY);
        reason.setText(now.verdict().reason());
        summary.setText(now.summary());
        Nodes.say(
                quiet,
                now.isConclusive() && now.findings().isEmpty() && now.sizing().isEmpty()
                        ? "Give a target rate to see the executors that it would need."
                        : now.unjudged());
        now.sizing().ifPresent(sizing::show);
        content.setRight(now.sizing().isPresent() ? sizing : null);
    }

    private void flag() {
        Map<String, String> flags = new HashMap<>();
        for (Finding finding : findings(tracker.diagnosis().getValue())) {
            finding.component()
                    .ifPresent(id -> flags.putIfAbsent(id, finding.kind().label()));
        }
        // The findings are about the present, so cards are not flagged while the canvas shows history.
        boolean present = Optional.ofNullable(monitor.getValue())
                .filter(active -> active.snapshot()
                        .getValue()
                        .equals(active.liveSnapshot().getValue()))
                .isPresent();
        Optional.ofNullable(canvas.getValue()).ifPresent(view -> view.flag(present ? flags : Map.of()));
    }

    private void select(String component) {
        Optional.ofNullable(canvas.getValue())
                .filter(view -> view.diagram().cards().containsKey(component))
                .ifPresent(view -> {
                    view.selection().set(Selection.of(component));
                    view.reveal(component);
                });
    }

    private static List<Finding> findings(Optional<Diagnosis> diagnosis) {
        return diagnosis.map(Diagnosis::findings).orElse(List.of());
    }
}
