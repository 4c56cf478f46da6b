package dev.isobar.cluster.fleet;

import java.time.Duration;
import java.time.Instant;

/** A token bucket of requests. A read that costs more than is left is allowed, and the next ones wait for the debt. */
final class RequestBudget {
    /** How many seconds of unused requests are saved up, for a caller that asks only now and then. */
    private static final int SAVED_SECONDS = 5;

    private final int perSecond;
    private double left;
    private Instant filledAt = Instant.EPOCH;

    RequestBudget(int perSecond) {
        this.perSecond = perSecond;
    }

    boolean hasAny(Instant now) {
        double seconds = (double) Math.max(0, Duration.between(filledAt, now).toMillis()) / 1000;
        left = Math.min(perSecond * SAVED_SECONDS, left + seconds * perSecond);
        filledAt = now;
        return left > 0;
    }

    void spend(int requests) {
        left -= requests;
    }
}
