package dev.isobar.cluster.health;

import dev.isobar.cluster.reading.TopologyConfig;

/**
 * A stretch of time in which a large share of one spout's tuples fail. Storm times tuples out in bursts, one message
 * timeout apart, so an episode outlasts the pauses between its failures. Times are in seconds.
 */
final class FailureEpisode {
    private static final double SHARE = 0.2;
    private static final double LASTING = 8;
    private static final double SHORTEST_PAUSE = 5;
    private static final int LEAST_FAILURES = 10;
    private static final int LEAST_WITH_NO_ACK = 3;

    private long acked;
    private long failed;
    private double first;
    private double latest;
    private double longestPause;
    private boolean ackedSinceFailure;
    private boolean confirmed;
    private boolean failsNow;

    /** Adds what was acked and failed between two reports. */
    void add(double from, double to, long newlyAcked, long newlyFailed, TopologyConfig config, boolean timeoutsDue) {
        boolean begins = failed == 0;
        failsNow = newlyFailed > 0 && newlyAcked == 0;
        acked += newlyAcked;
        failed += newlyFailed;
        if (newlyFailed > 0 && newlyFailed >= SHARE * (double) (newlyAcked + newlyFailed)) {
            first = begins ? to : first;
            longestPause = begins ? 0 : Math.max(longestPause, to - latest);
            latest = to;
            ackedSinceFailure = false;
            boolean mostOfALongSpan = to - from >= LASTING && newlyFailed > (timeoutsDue ? 9 : 1) * newlyAcked;
            confirmed |= (to - first >= LASTING || mostOfALongSpan)
                    && share() >= SHARE
                    && failed >= (acked == 0 ? LEAST_WITH_NO_ACK : LEAST_FAILURES) * (config.estimated() ? 20L : 1L);
        } else {
            ackedSinceFailure |= newlyAcked > 0;
        }
        double timeout = (double) config.messageTimeout().toSeconds();
        double endingPause = !ackedSinceFailure
                ? 2 * timeout + SHORTEST_PAUSE
                : timeoutsDue && !confirmed
                        ? SHORTEST_PAUSE
                        : confirmed ? Math.max(SHORTEST_PAUSE, 1.5 * longestPause) : timeout + 2 * SHORTEST_PAUSE;
        if (to - latest > endingPause || (!confirmed && share() < SHARE)) {
            acked = 0;
            failed = 0;
            confirmed = false;
        }
    }

    /** Whether tuples are failing, if perhaps only for a moment. */
    boolean hasBegun() {
        return failed > 0;
    }

    /** Whether tuples have failed up to the latest report, but not yet for long enough. The next reports will tell. */
    boolean isNearlyConfirmed() {
        return failsNow && !confirmed && latest - first < LASTING;
    }

    /** Whether it has lasted, and taken enough tuples, to be no accident. */
    boolean isConfirmed() {
        return confirmed;
    }

    double share() {
        return failed == 0 ? 0 : (double) failed / (double) (acked + failed);
    }
}
