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
 * Anchors a {@link TimedOperator}'s due results to pulses, sends them again if a pulse fails, and releases them once it is
 * acked. The batch size adapts, so that the bolts downstream finish a batch well within the message timeout.
 */
final class ResultSender {
    private static final int FIRST_BATCH_SIZE = 8;
    private static final int MAX_BATCH_SIZE = 20_000;
    private static final int GROWTH = 4;
    private static final int BATCHES_PER_TIMEOUT = 4;

    private final TimedOperator operator;
    private final long targetMillis;
    private final List<TimedOperator.Emission> unacked = new ArrayList<>();
    private Iterator<TimedOperator.Emission> rest = Collections.emptyIterator();
    private long position = Long.MIN_VALUE;
    private int batchSize = FIRST_BATCH_SIZE;
    private int sent;
    private long lastPulse;
    private long sentAt;

    ResultSender(TimedOperator operator, Duration timeout) {
        this.operator = operator;
        this.targetMillis = timeout.toMillis() / BATCHES_PER_TIMEOUT;
    }

    /** The results to anchor to this pulse. */
    List<TimedOperator.Emission> next(PulseSpout.Pulse pulse, long now) {
        if (sent > 0) {
            boolean acked = pulse.lastAcked() == lastPulse;
            if (acked) {
                unacked.subList(0, sent).clear();
            }
            if (!acked) {
                batchSize = Math.max(1, sent / GROWTH);
            } else if (now - sentAt > targetMillis) {
                // A slow commit takes as long for one row as for many, so do not shrink below the first size.
                batchSize = Math.max(Math.min(sent, FIRST_BATCH_SIZE), sent / 2);
            } else if (sent == batchSize) {
                batchSize = Math.min(MAX_BATCH_SIZE, batchSize * ((now - sentAt) * GROWTH < targetMillis ? GROWTH : 2));
            }
        }
        fill();
        sent = Math.min(batchSize, unacked.size());
        lastPulse = pulse.number();
        sentAt = now;
        operator.releaseBefore(
                unacked.isEmpty() ? ProgressMark.ENDED : unacked.get(0).position());
        return List.copyOf(unacked.subList(0, sent));
    }

    private void fill() {
        while (unacked.size() < batchSize) {
            if (rest.hasNext()) {
                unacked.add(rest.next());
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
        return unacked.isEmpty() && operator.positionAfter(position).isEmpty();
    }
}
