package dev.isobar.engine.checkpoint;

import static java.util.Objects.requireNonNull;

import dev.isobar.engine.host.Bundle;
import dev.isobar.engine.host.ProgressMark;
import dev.isobar.engine.window.TimedOperator;
import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Chooses which of a {@link TimedOperator}'s due results to anchor to each pulse, gives them again if the pulse fails, and
 * releases them once it is acked. It keeps none, since the operator can make them again. Their number adapts, so that the bolts
 * downstream finish them well within the message timeout.
 */
final class ResultSender {
    private static final int FIRST_BATCH_SIZE = 8;
    private static final int MOST_SINGLE_RESULTS = 20_000;
    private static final int MOST_BUNDLED_RESULTS = 500_000;

    /** For all tasks of a step. The results of their pulses may all be waiting in one worker's queues at once. */
    private static final long MOST_BYTES = 128 << 20;

    private static final int MOST_SHARES = 32;

    private static final int RESULTS_PER_ESTIMATE = 16;
    private static final int GROWTH = 4;
    private static final int BATCHES_PER_TIMEOUT = 4;

    /** Results that are unacked for longer than this are held up downstream. */
    private static final long PROMPT_MILLIS = 2_000;

    private final TimedOperator operator;
    private final long targetMillis;
    private final int mostResults;
    private final long mostBytes;

    // The next result to send: its position, its index there, and the results from it on.
    private long position = Long.MIN_VALUE;
    private long index;
    private TimedOperator.@Nullable Emission next;
    private Iterator<TimedOperator.Emission> rest = Collections.emptyIterator();

    // Where the results of the last pulse began.
    private long sentPosition;
    private long sentIndex;

    private int batchSize = FIRST_BATCH_SIZE;
    private int sent;
    private long sentBytes;
    private boolean wasFull;
    private long lastPulse;
    private long sentAt;

    ResultSender(TimedOperator operator, Duration timeout, int tasks, boolean bundles) {
        this.mostResults = bundles ? MOST_BUNDLED_RESULTS : MOST_SINGLE_RESULTS;
        this.mostBytes = MOST_BYTES / Math.max(2, Math.min(MOST_SHARES, tasks));
        this.operator = operator;
        this.targetMillis = timeout.toMillis() / BATCHES_PER_TIMEOUT;
    }

    /** Takes what this pulse says of the one before. */
    void begin(PulseSpout.Pulse pulse, long now) {
        wasFull = isFull();
        if (sent > 0 && pulse.lastAcked() != lastPulse) {
            batchSize = Math.max(1, sent / GROWTH);
            rewind();
        } else if (sent > 0 && now - sentAt > targetMillis) {
            // A slow commit takes as long for one row as for many, so do not shrink below the first size.
            batchSize = Math.max(Math.min(sent, FIRST_BATCH_SIZE), sent / 2);
        } else if (sent == batchSize) {
            batchSize = Math.min(mostResults, batchSize * ((now - sentAt) * GROWTH < targetMillis ? GROWTH : 2));
        }
        sent = 0;
        sentBytes = 0;
        lastPulse = pulse.number();
        sentAt = now;
        operator.releaseBefore(due() == null ? ProgressMark.ENDED : position);
    }

    private void rewind() {
        position = sentPosition;
        rest = operator.results(position);
        next = null;
        for (index = 0; index < sentIndex; index++) {
            rest.next();
        }
    }

    private TimedOperator.@Nullable Emission due() {
        while (next == null) {
            if (rest.hasNext()) {
                next = rest.next();
                break;
            }
            OptionalLong following = operator.positionAfter(position);
            if (following.isEmpty()) {
                break;
            }
            position = following.getAsLong();
            index = 0;
            rest = operator.results(position);
        }
        return next;
    }

    /** The next result for this pulse, which is the same until {@link #sent()}. Null if there is none, or a later pulse has come. */
    TimedOperator.@Nullable Emission next(PulseSpout.Pulse pulse) {
        return pulse.number() != lastPulse || isFull() ? null : due();
    }

    /** Returns how many results the pulse has now. */
    int sent() {
        if (sent == 0) {
            sentPosition = position;
            sentIndex = index;
        }
        if (sent % RESULTS_PER_ESTIMATE == 0) {
            sentBytes += RESULTS_PER_ESTIMATE
                    * Bundle.estimateBytes(requireNonNull(next).values());
        }
        next = null;
        index++;
        return ++sent;
    }

    private boolean isFull() {
        return sent >= batchSize || sentBytes >= mostBytes;
    }

    /** Whether results fall due faster than the bolts downstream take them. */
    boolean isBehind(long now) {
        return sent == 0 ? wasFull && next != null : isFull() || now - sentAt > PROMPT_MILLIS;
    }

    /** Whether every result that is due has been acked. */
    boolean isDrained() {
        return sent == 0
                && next == null
                && !rest.hasNext()
                && operator.positionAfter(position).isEmpty();
    }
}
