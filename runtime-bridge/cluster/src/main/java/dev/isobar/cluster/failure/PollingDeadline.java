package dev.isobar.cluster.failure;

import java.time.Duration;

/** A time limit for asking a cluster again and again until something has happened. */
public final class PollingDeadline {
    private final Duration interval;

    private final long deadlineNanos;

    public PollingDeadline(Duration limit) {
        this(limit, Duration.ofMillis(250));
    }

    public PollingDeadline(Duration limit, Duration interval) {
        this.interval = interval;
        deadlineNanos = System.nanoTime() + limit.toNanos();
    }

    /** Waits a moment before the next try. False, at once, when the time is up. */
    public boolean pause() throws InterruptedException {
        if (System.nanoTime() - deadlineNanos >= 0) {
            return false;
        }
        Thread.sleep(interval.toMillis());
        return true;
    }
}
