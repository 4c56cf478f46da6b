package dev.isobar.app.operate.history;

import static dev.isobar.app.kit.control.Nodes.state;
import static dev.isobar.app.kit.control.Nodes.styled;

import dev.isobar.cluster.history.HistoryEvent;
import dev.isobar.cluster.history.HistorySummary;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.AccessibleRole;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Pane;
import javafx.scene.layout.StackPane;
import javafx.scene.shape.ClosePath;
import javafx.scene.shape.Line;
import javafx.scene.shape.LineTo;
import javafx.scene.shape.MoveTo;
import javafx.scene.shape.Path;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * Draws a time range of history: events along the top, the spouts' rate below them, unhealthy periods at the bottom,
 * and a cursor.
 */
final class TimelineTrack extends Pane {
    static final HistorySummary NOTHING = new HistorySummary(Instant.EPOCH, Instant.EPOCH, List.of(), List.of());
    private static final double SIDE = 8;
    private static final double EVENT_ROW = 16;
    private static final double EVENT_WIDTH = 14;
    private static final double FOOT = 4;

    private final Path area = styled(new Path(), "area");
    private final Path flow = styled(new Path(), "flow");
    private final Path trouble = styled(new Path(), "trouble");
    private final Path stems = styled(new Path(), "stems");
    private final Group icons = new Group();
    private final Line pin = styled(new Line(), "pin");
    private final Line cursor = styled(new Line(), "cursor");
    private final ObjectProperty<Instant> pointed = new SimpleObjectProperty<>();
    private HistorySummary summary = NOTHING;
    private Optional<Instant> at = Optional.empty();
    private Optional<Instant> pinned = Optional.empty();

    TimelineTrack() {
        getStyleClass().add("time-track");
        setAccessibleRole(AccessibleRole.SLIDER);
        setAccessibleText("Timeline");
        setFocusTraversable(true);
        for (Node part : List.of(area, flow, trouble, stems, icons, pin, cursor)) {
            part.setManaged(false);
            part.setMouseTransparent(true);
            getChildren().add(part);
        }
        layoutBoundsProperty().subscribe(this::draw);
        addEventHandler(MouseEvent.MOUSE_MOVED, event -> pointed.set(timeAt(event.getX())));
        addEventHandler(MouseEvent.MOUSE_DRAGGED, event -> pointed.set(timeAt(event.getX())));
        addEventHandler(MouseEvent.MOUSE_EXITED, event -> pointed.set(null));
    }

    /** The time under the pointer; null while the pointer is outside the track. */
    ObservableValue<Instant> pointed() {
        return pointed;
    }

    HistorySummary summary() {
        return summary;
    }

    void show(HistorySummary next) {
        if (!next.equals(summary)) {
            summary = next;
            draw();
        }
    }

    /** With no {@code moment} the cursor is at the end. */
    void point(Optional<Instant> moment, Optional<Instant> compared) {
        at = moment;
        pinned = compared;
        state(this, "past", at.isPresent());
        place(cursor, at.or(() -> Optional.of(summary.to())));
        place(pin, pinned);
    }

    Instant timeAt(double x) {
        double share = Math.max(0, Math.min(1, (x - SIDE) / Math.max(1, getWidth() - 2 * SIDE)));
        return summary.from().plusMillis(Math.round(share * millis()));
    }

    /** The events that are drawn at about that time. */
    List<HistoryEvent> eventsNear(Instant time) {
        return summary.events().stream()
                .filter(event -> Math.abs(x(event.at()) - x(time)) <= EVENT_WIDTH / 2)
                .toList();
    }

    /** The event whose icon is under the pointer. */
    Optional<HistoryEvent> eventAt(MouseEvent pointer) {
        return eventsNear(timeAt(pointer.getX())).stream()
                .filter(event -> pointer.getY() < EVENT_ROW)
                .min(Comparator.comparingDouble(event -> Math.abs(x(event.at()) - pointer.getX())));
    }

    private void draw() {
        List.of(area, flow, trouble, stems).forEach(path -> path.getElements().clear());
        double foot = getHeight() - FOOT;
        double peak = summary.points().stream()
                .flatMapToDouble(point -> point.flow().stream())
                .max()
                .orElse(0);
        boolean joined = false;
        double lastX = getWidth();
        double lastY = foot;
        for (HistorySummary.Point point : summary.points()) {
            double x = x(point.at());
            double y = foot - (foot - EVENT_ROW - 1) * (peak > 0 ? point.flow().orElse(0) / peak : 0);
            double left = point.resumes() ? x - 1 : Math.min(x - 1, lastX);
            if (!joined || point.resumes()) {
                lastX = x - 1;
                lastY = y;
            }
            if (point.flow().isPresent()) {
                flow.getElements().addAll(new MoveTo(lastX, lastY), new LineTo(x, y));
                area.getElements()
                        .addAll(
                                new MoveTo(lastX, foot),
                                new LineTo(lastX, lastY),
                                new LineTo(x, y),
                                new LineTo(x, foot),
                                new ClosePath());
            }
            if (point.troubled()) {
                trouble.getElements().addAll(new MoveTo(left, foot + FOOT / 2), new LineTo(x, foot + FOOT / 2));
            }
            joined = point.flow().isPresent();
            lastX = x;
            lastY = y;
        }
        drawEvents(foot);
        point(at, pinned);
    }

    /**
     * Every event gets a vertical line. Where icons would overlap only one is drawn, and errors give way to other
     * events.
     */
    private void drawEvents(double foot) {
        List<Node> drawn = new ArrayList<>();
        for (HistoryEvent event : summary.events().stream()
                .sorted(Comparator.comparing(one -> one.kind() == HistoryEvent.Kind.ERROR))
                .toList()) {
            double x = Math.floor(x(event.at())) + 0.5;
            stems.getElements().addAll(new MoveTo(x, EVENT_ROW), new LineTo(x, foot));
            if (drawn.stream().allMatch(other -> Math.abs(other.getLayoutX() + EVENT_WIDTH / 2 - x) >= EVENT_WIDTH)) {
                StackPane icon = styled(
                        new StackPane(new FontIcon(icon(event.kind()))),
                        "time-mark",
                        event.kind().name().toLowerCase(Locale.ROOT) + "-mark");
                icon.setAccessibleText(event.sentence());
                icon.setPrefSize(EVENT_WIDTH, EVENT_ROW);
                icon.relocate(x - EVENT_WIDTH / 2, 0);
                drawn.add(icon);
            }
        }
        icons.getChildren().setAll(drawn);
    }

    private void place(Line line, Optional<Instant> time) {
        line.setVisible(time.filter(then ->
                        !summary.points().isEmpty() && !then.isBefore(summary.from()) && !then.isAfter(summary.to()))
                .isPresent());
        time.ifPresent(then -> line.setLayoutX(Math.rint(x(then))));
        line.setStartY(2);
        line.setEndY(getHeight() - 2);
    }

    private double x(Instant time) {
        return SIDE
                + (getWidth() - 2 * SIDE)
                        * (double) Duration.between(summary.from(), time).toMillis()
                        / millis();
    }

    private double millis() {
        return (double)
                Math.max(1, Duration.between(summary.from(), summary.to()).toMillis());
    }

    private static String icon(HistoryEvent.Kind kind) {
        return switch (kind) {
            case DEPLOYED -> "fth-upload";
            case DEPLOY_FAILED -> "fth-alert-triangle";
            case ROLLED_BACK -> "fth-rotate-ccw";
            case REBALANCED -> "fth-shuffle";
            case DEACTIVATED -> "fth-pause";
            case ACTIVATED -> "fth-play";
            case KILLED -> "fth-x-circle";
            case RESTARTED -> "fth-refresh-cw";
            case ERROR -> "fth-alert-octagon";
            case TROUBLED -> "fth-alert-circle";
            case ALERTED -> "fth-bell";
            case RECOVERED -> "fth-check-circle";
        };
    }
}
