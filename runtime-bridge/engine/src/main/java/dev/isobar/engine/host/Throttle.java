package dev.isobar.engine.host;

import java.time.Duration;
import java.util.OptionalDouble;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Decides when a spout task may read its next record. Beside the user's rate, it allows only as many records under way
 * as were acked in a sixth of the message timeout, so a slow bolt never gathers a queue that it cannot clear in time. Where
 * acks come in bursts the wait is for a batch, whatever its size, so it allows a multiple of the burst.
 */
final class Throttle {
    private static final int FIRST_RECORDS = 2;
    private static final int PERIODS_PER_TIMEOUT = 6;
    private static final int MANY = 1_000;

    /** After a pause, the task makes up for at most this much lost time. */
    private static final long CATCH_UP_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    /** Acks that follow one another this closely were freed together, as by a sink's commit. */
    private static final long BURST_GAP_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    private static final int GROWTH = 16;

    private final LongSupplier nanos;
    private final long period;
    private final double gap;
    private final long start;
    private double nextRead;
    private long periodNumber;
    private long ackedNow;
    private long ackedBefore;
    private long lastAck;
    private long burst;
    private long largestBurst;
    private int growth = GROWTH;

    Throttle(Duration timeout, OptionalDouble perSecond, LongSupplier nanos) {
        this.nanos = nanos;
        this.period = timeout.toNanos() / PERIODS_PER_TIMEOUT;
        this.gap = 1e9 / perSecond.orElse(Double.POSITIVE_INFINITY);
        this.start = nanos.getAsLong();
    }

    /** Whether a record may be read now. A yes uses up its turn. */
    boolean admit(int inFlight) {
        long now = advancePeriod();
        if (isFull(inFlight) || now < nextRead) {
            return false;
        }
        nextRead = Math.max(nextRead, (double) (now - CATCH_UP_NANOS)) + gap;
        return true;
    }

    /** The same, just after a yes. With no rate to hold, it need not read the clock again. */
    boolean admitAnother(int inFlight) {
        return gap == 0 ? !isFull(inFlight) : admit(inFlight);
    }

    /** Gives back the turn of a read that brought no new record. */
    void refund() {
        nextRead -= gap;
    }

    /** Whether only the records under way keep the next from being read. The wait for its turn is not for downstream. */
    boolean holdsBack(int inFlight) {
        return isFull(inFlight) && nanos.getAsLong() - start >= nextRead;
    }

    private boolean isFull(int inFlight) {
        return inFlight
                >= FIRST_RECORDS
                        + Math.max(
                                Math.max(ackedNow, ackedBefore),
                                Math.min(growth, largestBurst * largestBurst) * largestBurst);
    }

    /** A batch may have hidden a slow bolt before it. */
    void failed() {
        if (largestBurst > 0) {
            largestBurst = 0;
            growth = Math.max(1, growth / 2);
        }
    }

    void acked(int records) {
        // Among so many, one in the wrong period matters less than reading the clock for each.
        if (ackedNow < MANY) {
            long now = advancePeriod();
            burst = now - lastAck < BURST_GAP_NANOS ? burst + records : records;
            lastAck = now;
            largestBurst = burst > 1 ? Math.max(largestBurst, Math.min(burst, MANY)) : largestBurst;
        }
        ackedNow += records;
    }

    private long advancePeriod() {
        long now = nanos.getAsLong() - start;
        if (now / period != periodNumber) {
            // It lasts through a commit that is slower than a period, but not once acks come one by one.
            largestBurst = ackedNow > 0 && burst == 1 ? 0 : largestBurst;
            ackedBefore = now / period == periodNumber + 1 ? ackedNow : 0;
            ackedNow = 0;
            periodNumber = now / period;
        }
        return now;
    }
}
