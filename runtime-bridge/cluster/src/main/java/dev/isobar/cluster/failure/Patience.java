package dev.isobar.cluster.failure;

import java.time.Duration;

/** A time limit for asking a cluster again and again until something has happened. */
public final class Patience {
    private static final long PAUSE_MILLIS = 250;

    private final long deadlineNanos;

    public Patience(Duration limit) {
        deadlineNanos = System.nanoTime() + limit.toNanos();
    }

    /** Waits a moment before the next try. False, at once, when the time is up. */
    public boolean pause() throws InterruptedException {
        if (System.nanoTime() - deadlineNanos >= 0) {
            return false;
        }
        Thread.sleep(PAUSE_MILLIS);
        return true;
    }
}
