package dev.isobar.engine.host;

import java.time.Duration;
import java.util.OptionalDouble;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Decides when a spout task may read its next record. Beside the user's rate, it allows only as many records under way
 * as were acked in a sixth of the message timeout, so a slow bolt never gathers a queue that it cannot clear in time.
 */
final class Throttle {
    private static final int FIRST_RECORDS = 2;
    private static final int PERIODS_PER_TIMEOUT = 6;
    private static final int MANY = 1_000;

    /** After a pause, the task makes up for at most this much lost time. */
    private static final long CATCH_UP_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final LongSupplier nanos;
    private final long period;
    private final double gap;
    private final long start;
    private double nextRead;
    private long periodNumber;
    private long ackedNow;
    private long ackedBefore;

    Throttle(Duration timeout, OptionalDouble perSecond, LongSupplier nanos) {
        this.nanos = nanos;
        this.period = timeout.toNanos() / PERIODS_PER_TIMEOUT;
        this.gap = 1e9 / perSecond.orElse(Double.POSITIVE_INFINITY);
        this.start = nanos.getAsLong();
    }

    /** Whether a record may be read now. A yes uses up its turn. */
    boolean admit(int underWay) {
        long now = roll();
        if (isFull(underWay) || now < nextRead) {
            return false;
        }
        nextRead = Math.max(nextRead, (double) (now - CATCH_UP_NANOS)) + gap;
        return true;
    }

    /** The same, just after a yes. With no rate to hold, it need not read the clock again. */
    boolean admitAnother(int underWay) {
        return gap == 0 ? !isFull(underWay) : admit(underWay);
    }

    boolean isFull(int underWay) {
        return underWay >= FIRST_RECORDS + Math.max(ackedNow, ackedBefore);
    }

    void acked() {
        // Among so many, one in the wrong period matters less than reading the clock for each.
        if (ackedNow < MANY) {
            roll();
        }
        ackedNow++;
    }

    private long roll() {
        long now = nanos.getAsLong() - start;
        if (now / period != periodNumber) {
            ackedBefore = now / period == periodNumber + 1 ? ackedNow : 0;
            ackedNow = 0;
            periodNumber = now / period;
        }
        return now;
    }
}
