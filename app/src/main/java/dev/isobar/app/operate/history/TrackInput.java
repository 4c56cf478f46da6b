package dev.isobar.app.operate.history;

import dev.isobar.app.operate.monitor.HistoryCursor;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.HistoryEvent;
import dev.isobar.cluster.history.HistorySummary;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;

/** Moves the history cursor for mouse and keyboard input on a {@link TimelineTrack}. */
record TrackInput(TimelineTrack track, Supplier<HistoryCursor> cursor) {
    private static final int LONG_STEPS = 20;

    void install() {
        track.setOnMousePressed(press -> {
            track.requestFocus();
            track.eventAt(press).ifPresentOrElse(event -> cursor.get().goFrom(event.at()), () -> drag(press));
        });
        track.setOnMouseDragged(this::drag);
        track.setOnKeyPressed(this::press);
    }

    void earlier(Duration step) {
        cursor.get().goUpTo(now().minus(step).minusMillis(1));
    }

    void later(Duration step) {
        shown().ifPresent(time -> cursor.get().goFrom(time.plus(step).plusMillis(1)));
    }

    /**
     * Goes to the last moment at or before the event. The first moment after it could be the one shown, and the key
     * would then do nothing.
     */
    void previousEvent() {
        eventTimes()
                .filter(at -> at.isBefore(now()))
                .reduce((earlier, later) -> later)
                .ifPresent(cursor.get()::goUpTo);
    }

    void nextEvent() {
        eventTimes().filter(at -> at.isAfter(now())).findFirst().ifPresent(cursor.get()::goFrom);
    }

    private void drag(MouseEvent event) {
        cursor.get().goUpTo(track.timeAt(event.getX()));
    }

    private void press(KeyEvent key) {
        if (key.isShortcutDown() || key.isAltDown()) {
            return;
        }
        HistorySummary summary = track.summary();
        Duration step = key.isShiftDown()
                ? Duration.between(summary.from(), summary.to()).dividedBy(LONG_STEPS)
                : Duration.ZERO;
        switch (key.getCode()) {
            case LEFT -> earlier(step);
            case RIGHT -> later(step);
            case PAGE_UP -> previousEvent();
            case PAGE_DOWN -> nextEvent();
            case HOME -> cursor.get().goFrom(summary.from());
            case END -> cursor.get().goUpTo(History.END_OF_TIME);
            case ESCAPE -> cursor.get().leave();
            default -> {
                return;
            }
        }
        key.consume();
    }

    private Stream<Instant> eventTimes() {
        return track.summary().events().stream().map(HistoryEvent::at);
    }

    private Optional<Instant> shown() {
        return Optional.ofNullable(cursor.get().time().getValue());
    }

    private Instant now() {
        return shown().orElse(track.summary().to().plusMillis(1));
    }
}
