package dev.isobar.api;

import java.time.Duration;

/** Exponential backoff for calls to a service. Counts consecutive failures, and reports each outage once. */
@PublicApi
public final class Retries {
    private static final long FIRST_PAUSE_MILLIS = 250;

    private final Duration longestPause;
    private int failures;

    public Retries(Duration longestPause) {
        this.longestPause = longestPause;
    }

    /**
     * Waits before the next attempt. Runs {@code report} only on the second consecutive failure, because the first is often
     * just an idle connection that the server has closed.
     */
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
