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

/** What the pointer and the keys do on a track. */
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

    void earlier(Duration stride) {
        cursor.get().goUpTo(now().minus(stride).minusMillis(1));
    }

    void later(Duration stride) {
        shown().ifPresent(time -> cursor.get().goFrom(time.plus(stride).plusMillis(1)));
    }

    /** The moment before the mark's own, if need be, or the key would stick at a mark that is between two moments. */
    void previousMark() {
        marks().filter(at -> at.isBefore(now()))
                .reduce((earlier, later) -> later)
                .ifPresent(cursor.get()::goUpTo);
    }

    void nextMark() {
        marks().filter(at -> at.isAfter(now())).findFirst().ifPresent(cursor.get()::goFrom);
    }

    private void drag(MouseEvent event) {
        cursor.get().goUpTo(track.timeAt(event.getX()));
    }

    private void press(KeyEvent key) {
        if (key.isShortcutDown() || key.isAltDown()) {
            return;
        }
        HistorySummary overview = track.overview();
        Duration stride = key.isShiftDown()
                ? Duration.between(overview.from(), overview.to()).dividedBy(LONG_STEPS)
                : Duration.ZERO;
        switch (key.getCode()) {
            case LEFT -> earlier(stride);
            case RIGHT -> later(stride);
            case PAGE_UP -> previousMark();
            case PAGE_DOWN -> nextMark();
            case HOME -> cursor.get().goFrom(overview.from());
            case END -> cursor.get().goUpTo(History.END_OF_TIME);
            case ESCAPE -> cursor.get().leave();
            default -> {
                return;
            }
        }
        key.consume();
    }

    private Stream<Instant> marks() {
        return track.overview().events().stream().map(HistoryEvent::at);
    }

    private Optional<Instant> shown() {
        return Optional.ofNullable(cursor.get().time().getValue());
    }

    private Instant now() {
        return shown().orElse(track.overview().to().plusMillis(1));
    }
}
