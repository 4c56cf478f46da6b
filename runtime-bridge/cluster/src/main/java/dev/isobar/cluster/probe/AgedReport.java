package dev.isobar.cluster.probe;

import dev.isobar.components.probe.protocol.ProbeReport;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * A worker's latest report, and how old it is. The worker's clock may be wrong, and the file may be a dead worker's.
 *
 * @param leastDelay the smallest gap seen between a report's timestamp and this machine's clock, which estimates the
 *     skew
 * @param advancing whether a second report has arrived, which proves that the worker is alive
 * @param seenAt when this report was first read
 */
record AgedReport(ProbeReport report, Duration leastDelay, boolean advancing, Instant seenAt) {
    /** A report is at most a second old when it is read, and takes a moment to fetch. */
    private static final Duration USUAL_DELAY = Duration.ofSeconds(2);

    private static final Duration MOST_AHEAD = Duration.ofMillis(-250);

    static AgedReport first(ProbeReport report, Instant now) {
        return new AgedReport(report, delay(report, now), false, now);
    }

    AgedReport update(ProbeReport next, Instant now) {
        if (next.atMs() == report.atMs()) {
            return this;
        }
        // A clock that is set back would otherwise make every later report look old.
        boolean setBack = next.launch().equals(report.launch())
                && Math.abs(next.atMs()
                                - report.atMs()
                                - (next.now().uptimeMs() - report.now().uptimeMs()))
                        > USUAL_DELAY.toMillis();
        Duration delay = delay(next, now);
        return new AgedReport(next, setBack || delay.compareTo(leastDelay) < 0 ? delay : leastDelay, true, now);
    }

    /** Absent while the clocks disagree and only one report has been seen. */
    Optional<Duration> age(Instant now) {
        boolean agree = leastDelay.compareTo(MOST_AHEAD) >= 0 && leastDelay.compareTo(USUAL_DELAY) <= 0;
        Duration age = delay(report, now).minus(agree ? Duration.ZERO : leastDelay);
        return Optional.of(age.isNegative() ? Duration.ZERO : age).filter(unused -> agree || advancing);
    }

    /** Its age, or else how long it has been seen to stay the same. */
    Duration leastAge(Instant now) {
        return age(now).orElseGet(() -> Duration.between(seenAt, now));
    }

    private static Duration delay(ProbeReport report, Instant now) {
        return Duration.between(Instant.ofEpochMilli(report.atMs()), now);
    }
}
