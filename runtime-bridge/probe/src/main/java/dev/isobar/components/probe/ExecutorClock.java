package dev.isobar.components.probe;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Where one executor's time goes. Only the executor's thread writes it.
 *
 * <p>Storm has no hook before {@code execute}, so a tuple is timed from the end of the previous wait or tuple. At high
 * rates only a random sample is timed, and each sampled tuple is weighted by the number that it represents.
 */
final class ExecutorClock {

    /** False where the executor's idle wait strategy is not {@link TimedWait}. */
    final boolean measuresIdle;

    /** Twice the idle time. During a wait it is odd, and less twice the wait's start, so that one read has all that is needed. */
    private final AtomicLong idle = new AtomicLong();

    private long reportedIdleNanos;

    final AtomicLong blockedNanos = new AtomicLong();
    final AtomicLong tickNanos = new AtomicLong();

    /** False for Storm's system executors. Set before the executor starts. */
    boolean reported = true;

    private boolean started;
    private volatile @Nullable Long startedAt;
    private long lastEventNanos;
    private boolean worked;
    private boolean heldBack;
    private final LatencySampler sampler = new LatencySampler();
    private int sampleGap = 1;
    private int untilTimed = 1;

    ExecutorClock(boolean measuresIdle) {
        this.measuresIdle = measuresIdle;
    }

    /** The time since the executor's first wait or tuple, which leaves out {@code prepare}. */
    long aliveNanos(long now) {
        Long since = startedAt;
        return since == null ? 0 : now - since;
    }

    /** With the wait that is under way, which can be long. For the probe's thread. */
    long idleNanos() {
        long twice = idle.get();
        // The wait may end before the clock is read.
        reportedIdleNanos = Math.max(reportedIdleNanos, ((twice & 1) == 0 ? twice : twice + 2 * System.nanoTime()) / 2);
        return reportedIdleNanos;
    }

    /** Returns when the idle time began: now, or at the end of the last wait if no tuple has been handled since. */
    long waitBegins(boolean backPressure) {
        start();
        long from = worked ? System.nanoTime() : lastEventNanos;
        if (!backPressure && !heldBack) {
            idle.lazySet(idle.getPlain() - 2 * from + 1);
        }
        return from;
    }

    void waited(long from, boolean backPressure) {
        lastEventNanos = System.nanoTime();
        if (backPressure || heldBack) {
            blockedNanos.lazySet(blockedNanos.getPlain() + lastEventNanos - from);
        } else {
            idle.lazySet(idle.getPlain() + 2 * lastEventNanos - 1);
        }
        worked = false;
        heldBack = false;
    }

    void holdBack() {
        heldBack = true;
    }

    void worked() {
        if (!worked) {
            start();
            worked = true;
        }
    }

    /**
     * Call after work that is not timed, such as a control tuple, so that the next tuple's time excludes it.
     */
    void skip() {
        worked();
        if (untilTimed == 1) {
            lastEventNanos = System.nanoTime();
        }
    }

    /**
     * Call after a tick. At high rates its time includes the tuples since the last sample, which the {@link LatencySampler}
     * keeps to a few milliseconds.
     */
    void ticked() {
        worked();
        long now = System.nanoTime();
        tickNanos.lazySet(tickNanos.getPlain() + now - lastEventNanos);
        lastEventNanos = now;
    }

    /** Call after each tuple. Returns 0 if the tuple is not sampled, or else its weight; then call {@link #finishSample()}. */
    int executed() {
        if (untilTimed == 1 && started) {
            worked = true;
            return sampleGap;
        }
        untilTimed = Math.max(1, untilTimed - 1);
        skip();
        return 0;
    }

    /** Returns the sampled tuple's time, and chooses the next sample. */
    long finishSample() {
        long now = System.nanoTime();
        sampleGap = sampler.after(sampleGap, now);
        untilTimed = sampleGap;

        return now - lastEventNanos;
    }

    private void start() {
        if (!started) {
            lastEventNanos = System.nanoTime();
            startedAt = lastEventNanos;

            started = true;
        }
    }
}
