package dev.isobar.cluster.alert;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** One rule's state. It changes only after an unbroken run of findings against it, so a number at the threshold cannot make it flap. */
final class RuleState {
    private static final Duration SHORTEST_RECOVERY = Duration.ofMinutes(1);

    /** After this long with no look, as when the computer slept, nothing can be said to have lasted. */
    private static final Duration LONGEST_BLINK = Duration.ofMinutes(3);

    private boolean firing;
    private Optional<Instant> contradictedSince = Optional.empty();
    private Instant lookedAt = Instant.EPOCH;

    boolean isFiring() {
        return firing;
    }

    /** Returns whether it has changed. */
    boolean take(RuleEvaluation.Verdict verdict, Instant now, Duration duration) {
        boolean unbroken = Duration.between(lookedAt, now).abs().compareTo(LONGEST_BLINK) <= 0;
        lookedAt = now;
        if (verdict != (firing ? RuleEvaluation.Verdict.GOOD : RuleEvaluation.Verdict.BAD)) {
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
