package dev.isobar.components.probe;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Where one executor's time goes. Only the executor's thread writes it.
 *
 * <p>Storm has no hook before {@code execute}, so a tuple is timed from the end of the wait or the tuple before it.
 * Where tuples come fast, only a random few are timed, and each stands for those passed over.
 */
final class ExecutorClock {

    /** False where the executor idles by a strategy that is not the probe's. */
    final boolean seesIdling;

    final AtomicLong idleNanos = new AtomicLong();
    final AtomicLong blockedNanos = new AtomicLong();

    /** False for an executor of Storm's own, which is not reported. It is set before that executor starts. */
    boolean wanted = true;

    private boolean started;
    private volatile @Nullable Long startedAt;
    private long mark;
    private boolean worked;
    private boolean heldBack;
    private final LatencySampler strides = new LatencySampler();
    private int stride = 1;
    private int untilTimed = 1;

    ExecutorClock(boolean seesIdling) {
        this.seesIdling = seesIdling;
    }

    /** Since its first wait or tuple, which leaves out {@code prepare}. */
    long aliveNanos(long now) {
        Long since = startedAt;
        return since == null ? 0 : now - since;
    }

    /** The time since the last wait was idle too, if it brought nothing: an empty queue, or a spout with no tuple. */
    long waitBegins() {
        start();
        return worked ? System.nanoTime() : mark;
    }

    void waited(long from, boolean backPressure) {
        mark = System.nanoTime();
        AtomicLong total = backPressure || heldBack ? blockedNanos : idleNanos;
        total.lazySet(total.getPlain() + mark - from);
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

    /** After a tick or a signal, whose time is not the next tuple's. */
    void passedOver() {
        worked();
        if (untilTimed == 1) {
            mark = System.nanoTime();
        }
    }

    /** After a tuple. Gives how many tuples it stands for, or 0 unless {@link #lap()} is to be called for it. */
    int executed() {
        if (untilTimed == 1 && started) {
            worked = true;
            return stride;
        }
        untilTimed = Math.max(1, untilTimed - 1);
        passedOver();
        return 0;
    }

    /** How long the timed tuple took. Also chooses the next. */
    long lap() {
        long now = System.nanoTime();
        stride = strides.after(stride, now);
        untilTimed = stride;

        return now - mark;
    }

    private void start() {
        if (!started) {
            mark = System.nanoTime();
            startedAt = mark;

            started = true;
        }
    }
}
