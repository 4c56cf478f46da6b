package dev.isobar.engine.checkpoint;

import dev.isobar.engine.window.Windows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Deals the results of closed windows out to pulses, and releases a window once all its results are acked. It sends as
 * many at a time as the bolts after it clear well within the message timeout.
 */
final class Outflow {
    private static final int FIRST_PORTION = 8;
    private static final int MAX_PORTION = 20_000;
    private static final int GROWTH = 4;
    private static final int PORTIONS_PER_TIMEOUT = 4;

    /** The result at a position of the window with this end. Both are the same when it is made again. */
    record Result(long end, long position, List<@Nullable Object> values) {}

    private final Windows windows;
    private final long patience;
    private final List<Result> unconfirmed = new ArrayList<>();
    private Iterator<List<@Nullable Object>> rest = Collections.emptyIterator();
    private long end;
    private long position;
    private int portion = FIRST_PORTION;
    private int sent;
    private long sentOn;
    private long sentAt;

    Outflow(Windows windows, Duration timeout) {
        this.windows = windows;
        this.patience = timeout.toMillis() / PORTIONS_PER_TIMEOUT;
        this.end = windows.released();
    }

    /** The results to anchor to this pulse. */
    List<Result> next(PulseSpout.Pulse pulse, long now) {
        if (sent > 0) {
            boolean acked = pulse.lastAcked() == sentOn;
            if (acked) {
                unconfirmed.subList(0, sent).clear();
            }
            if (!acked || now - sentAt > patience) {
                portion = Math.max(1, sent / GROWTH);
            } else if (sent == portion && (now - sentAt) * GROWTH < patience) {
                portion = Math.min(MAX_PORTION, portion * GROWTH);
            }
        }
        fill();
        sent = Math.min(portion, unconfirmed.size());
        sentOn = pulse.number();
        sentAt = now;
        if (unconfirmed.isEmpty()) {
            windows.release(windows.closed());
        } else {
            windows.releaseBefore(unconfirmed.get(0).end());
        }
        return List.copyOf(unconfirmed.subList(0, sent));
    }

    private void fill() {
        while (unconfirmed.size() < portion) {
            if (rest.hasNext()) {
                unconfirmed.add(new Result(end, position++, rest.next()));
                continue;
            }
            OptionalLong following = windows.closedAfter(Math.max(end, windows.released()));
            if (following.isEmpty()) {
                return;
            }
            end = following.getAsLong();
            position = 0;
            rest = windows.results(end);
        }
    }

    /** Whether every closed window has been released. */
    boolean isDrained() {
        return windows.released() == windows.closed();
    }
}
