package dev.isobar.app.cli;

import dev.isobar.cluster.health.Verdict;
import org.jspecify.annotations.Nullable;

/** A verdict as the JSON of {@code run}, {@code status} and {@code doctor} has it. */
record VerdictReport(String state, String cause, @Nullable String component, String reason) {

    /** What {@code --check} asks: that there is no trouble, and that Isobar can see. */
    static boolean passesCheck(Verdict verdict) {
        return !verdict.state().isTrouble() && verdict.state() != Verdict.State.UNKNOWN;
    }

    static VerdictReport of(Verdict verdict) {
        return new VerdictReport(
                TopologyReport.word(verdict.state()),
                TopologyReport.word(verdict.cause()),
                verdict.component().orElse(null),
                verdict.reason());
    }
}
