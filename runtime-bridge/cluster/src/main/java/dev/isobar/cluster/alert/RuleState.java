package dev.isobar.cluster.alert;

import dev.isobar.cluster.alert.RuleEvaluation.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * When an incident begins and ends. It flips only after an unbroken run of contrary evaluations, so a value near the
 * threshold cannot make it flap.
 */
final class RuleState {
    static final Duration SHORTEST_RECOVERY = Duration.ofMinutes(1);
    /** A longer gap between checks, as when the computer slept, breaks the run. */
    private static final Duration MAX_GAP = Duration.ofMinutes(3);

    private boolean firing;
    private Optional<Instant> contradictedSince = Optional.empty();
    private Instant checkedAt = Instant.EPOCH;

    RuleState(boolean firing) {
        this.firing = firing;
    }

    boolean isFiring() {
        return firing;
    }

    /** Returns whether it started or stopped firing. */
    boolean update(Outcome outcome, Instant now, Duration duration) {
        boolean unbroken = Duration.between(checkedAt, now).abs().compareTo(MAX_GAP) <= 0;
        checkedAt = now;
        if (outcome != (firing ? Outcome.GOOD : Outcome.BAD)) {
            contradictedSince = Optional.empty();
            return false;
        }
        Instant since = contradictedSince.filter(any -> unbroken).orElse(now);
        boolean changes =
                !now.isBefore(since.plus(firing ? Collections.max(List.of(duration, SHORTEST_RECOVERY)) : duration));
        contradictedSince = changes ? Optional.empty() : Optional.of(since);
        firing ^= changes;
        return changes;
    }
}
