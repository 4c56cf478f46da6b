package dev.isobar.engine.checkpoint;

import dev.isobar.engine.host.ProgressMark;
import dev.isobar.engine.window.TimedOperator;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalLong;

/**
 * Anchors a {@link TimedOperator}'s due results to pulses, sends them again if a pulse fails, and releases them once it is acked. The batch size adapts, so that the bolts downstream finish a batch well within the message timeout.
 */
final class ResultSender {
    private static final int FIRST_PORTION = 8;
    private static final int MAX_PORTION = 20_000;
    private static final int GROWTH = 4;
    private static final int PORTIONS_PER_TIMEOUT = 4;

    private final TimedOperator operator;
    private final long patience;
    private final List<TimedOperator.Emission> unconfirmed = new ArrayList<>();
    private Iterator<TimedOperator.Emission> rest = Collections.emptyIterator();
    private long position = Long.MIN_VALUE;
    private int portion = FIRST_PORTION;
    private int sent;
    private long sentOn;
    private long sentAt;

    ResultSender(TimedOperator operator, Duration timeout) {
        this.operator = operator;
        this.patience = timeout.toMillis() / PORTIONS_PER_TIMEOUT;
    }

    /** The results to anchor to this pulse. */
    List<TimedOperator.Emission> next(PulseSpout.Pulse pulse, long now) {
        if (sent > 0) {
            boolean acked = pulse.lastAcked() == sentOn;
            if (acked) {
                unconfirmed.subList(0, sent).clear();
            }
            if (!acked) {
                portion = Math.max(1, sent / GROWTH);
            } else if (now - sentAt > patience) {
                // A slow commit takes as long for one row as for many, so do not shrink below the
                // first size.
                portion = Math.max(Math.min(sent, FIRST_PORTION), sent / 2);
            } else if (sent == portion) {
                portion = Math.min(MAX_PORTION, portion * ((now - sentAt) * GROWTH < patience ? GROWTH : 2));
            }
        }
        fill();
        sent = Math.min(portion, unconfirmed.size());
        sentOn = pulse.number();
        sentAt = now;
        operator.releaseBefore(
                unconfirmed.isEmpty() ? ProgressMark.ENDED : unconfirmed.get(0).position());
        return List.copyOf(unconfirmed.subList(0, sent));
    }

    private void fill() {
        while (unconfirmed.size() < portion) {
            if (rest.hasNext()) {
                unconfirmed.add(rest.next());
                continue;
            }
            OptionalLong following = operator.positionAfter(position);
            if (following.isEmpty()) {
                return;
            }
            position = following.getAsLong();
            rest = operator.results(position);
        }
    }

    /** Whether every result that is due has been acked. */
    boolean isDrained() {
        return unconfirmed.isEmpty() && operator.positionAfter(position).isEmpty();
    }
}
