package dev.isobar.app.operate.monitor;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.scrolling;
import static dev.isobar.app.kit.control.Nodes.show;
import static dev.isobar.app.kit.control.Nodes.styled;
import static dev.isobar.app.kit.control.Nodes.whole;
import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.control.Clipboards;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.components.probe.protocol.Rejection;
import dev.isobar.engine.host.DeadLetters;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * A component's reported errors, one at a time, over the canvas. The list is not refreshed while the overlay is open.
 */
final class ErrorOverlay extends VBox {

    private static final int MOST_LINES = 300;
    private static final int MOST_FRAMES = 3;
    private static final double TALLEST = 360;

    private final Monitor monitor;
    private final ErrorLinks links;
    private final Runnable onClose;
    private final IntegerProperty index = new SimpleIntegerProperty();
    private final ObservableList<ReportedError> errors = FXCollections.observableArrayList();
    private final Label title = label("", "name");
    private final Label origin = label("", "help");
    private final Label position = whole("", "help");
    private final VBox rejection = column("rejection");
    private final HBox frames = row("frames");
    private final Label trace = styled(new Label(), "trace");
    private String shownComponent = "";

    ErrorOverlay(Monitor monitor, ErrorLinks links, Runnable onClose) {
        this.monitor = monitor;
        this.links = links;
        this.onClose = onClose;
        getStyleClass().add("error-sheet");
        StackPane.setAlignment(this, Pos.BOTTOM_CENTER);
        StackPane.setMargin(this, new Insets(56, 10, 10, 10));
        setMinSize(0, 0);

        setVisible(false);
        Runnable openLog = () -> {
            links.openLog(monitor.inView(), error());
            close();
        };
        trace.setWrapText(true);
        trace.setMaxWidth(Double.MAX_VALUE);
        trace.setOnMouseClicked(event -> openLog.run());
        ScrollPane body = growing(scrolling(new VBox(rejection, frames, trace)));
        body.setMinHeight(0);

        HBox head = row(
                "head",
                styled(new FontIcon("fth-alert-octagon"), "error"),
                growing(column("titles", title, origin)),
                new Action("Newer", () -> index.set(index.get() - 1))
                        .icon("fth-chevron-left")
                        .when(index.greaterThan(0))
                        .iconButton(),
                position,
                new Action("Older", () -> index.set(index.get() + 1))
                        .icon("fth-chevron-right")
                        .when(index.add(1).lessThan(javafx.beans.binding.Bindings.size(errors)))
                        .iconButton(),
                new Action("Open Log", openLog).icon("fth-file-text").button(Styles.SMALL),
                new Action("Acknowledge", () -> {
                            links.acknowledge(monitor, shownComponent);
                            dismiss();
                        })
                        .icon("fth-check")
                        .when(monitor.snapshot()
                                .map(now -> now.filter(shown -> !shown.isPast()).isPresent()))
                        .button(Styles.SMALL),
                new Action("Copy", () -> Clipboards.copy(error().stackTrace()))
                        .icon("fth-copy")
                        .iconButton(),
                new Action("Close", this::dismiss).icon("fth-x").iconButton());
        getChildren().addAll(head, body);
        index.subscribe(() -> fill());
        setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ESCAPE) {
                dismiss();
            }
        });
        monitor.last().subscribe(this::close);
        monitor.cursor().time().subscribe((before, now) -> close());
    }

    boolean open(String component) {
        List<ReportedError> reported = monitor.shownTopology()
                .flatMap(topology -> topology.component(component))
                .map(live -> live.reading().errors())
                .orElse(List.of());
        if (reported.isEmpty()) {
            return false;
        }
        shownComponent = component;
        errors.setAll(reported);
        title.setText("Error in " + component);
        index.set(0);
        fill();
        setVisible(true);
        requestFocus();
        return true;
    }

    void close() {
        setVisible(false);
    }

    private void dismiss() {
        close();
        onClose.run();
    }

    private ReportedError error() {
        return errors.get(index.get());
    }

    private void fill() {
        ReportedError error = error();
        origin.setText(LiveNumbers.time(error.time())
                + error.worker().map(worker -> " on " + worker).orElse("") + " · Click the trace to open the log");
        position.setText((index.get() + 1) + " of " + errors.size());
        Optional<Rejection> rejected = error.rejection();
        Set<String> shownAbove = rejected.map(record -> Set.of(record.recordLine(), record.fate()))
                .orElse(Set.of());
        trace.setText(error.stackTrace()
                .lines()
                .filter(line -> !shownAbove.contains(line))
                .limit(MOST_LINES)
                .collect(joining("\n"))
                .replace("\t", "    "));
        show(rejection, rejected.isPresent());
        frames.getChildren()
                .setAll(error.stackTrace()
                        .lines()
                        .flatMap(line -> TraceFrame.in(line).stream())
                        .distinct()
                        .limit(MOST_FRAMES)
                        .map(frame -> new Action(frame.place(), () -> links.openSource(monitor.inView(), frame))
                                .icon("fth-code")
                                .button(Styles.SMALL))
                        .toList());
        show(frames, !frames.getChildren().isEmpty());
        setMaxHeight(Math.min(
                TALLEST,
                (rejected.isPresent() ? 210 : 96)
                        + (frames.isVisible() ? 34 : 0)
                        + 17.0 * (double) trace.getText().lines().count()));
        rejected.ifPresent(this::fillRejection);
    }

    private void fillRejection(Rejection record) {
        ObservableList<Node> rows = rejection.getChildren();
        rows.setAll(
                paragraph(record.reason(), "reason"),
                paragraph(record.record(), "record"),
                paragraph(record.fate(), "help"));
        if (record.fate().contains(DeadLetters.FILE_NAME)) {
            rows.add(new Action("Show Dead Letters", this::openDeadLetters)
                    .icon("fth-inbox")
                    .button(Styles.SMALL));
        }
    }

    private void openDeadLetters() {
        links.openDeadLetters(monitor.inView(), shownComponent);
        close();
    }
}
