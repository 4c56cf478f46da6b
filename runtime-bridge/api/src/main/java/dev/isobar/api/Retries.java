package dev.isobar.api;

import java.time.Duration;

/** Counts a service's failures in a row: how long to wait after each, and which one to report. */
public final class Retries {
    private static final long FIRST_PAUSE_MILLIS = 250;

    private final Duration longestPause;
    private int failures;

    public Retries(Duration longestPause) {
        this.longestPause = longestPause;
    }

    /** Reports only the second in a row: the first is often an idle connection that was closed. Then it waits. */
    public void failed(Runnable report) throws InterruptedException {
        if (++failures == 2) {
            report.run();
        }
        Thread.sleep(Math.min(longestPause.toMillis(), FIRST_PAUSE_MILLIS << Math.min(failures - 1, 20)));
    }

    public void succeeded() {
        failures = 0;
    }
}
