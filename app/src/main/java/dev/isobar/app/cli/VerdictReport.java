package dev.isobar.app.cli;

import dev.isobar.cluster.health.Verdict;
import org.jspecify.annotations.Nullable;

/** A verdict as the JSON of {@code run}, {@code status} and {@code doctor} has it. */
record VerdictReport(String state, String cause, @Nullable String component, String reason) {

    /** What {@code --check} asks: that it has been seen to work, or that somebody has paused it. */
    static boolean passesCheck(Verdict verdict) {
        return verdict.state().isFine() || verdict.state() == Verdict.State.PAUSED;
    }

    static VerdictReport of(Verdict verdict) {
        return new VerdictReport(
                TopologyReport.word(verdict.state()),
                TopologyReport.word(verdict.cause()),
                verdict.component().orElse(null),
                verdict.reason());
    }
}
