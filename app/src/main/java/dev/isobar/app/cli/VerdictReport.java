package dev.isobar.app.cli;

import dev.isobar.cluster.health.Verdict;
import org.jspecify.annotations.Nullable;

/** A verdict as the JSON of {@code run}, {@code status} and {@code doctor} has it. */
record VerdictReport(String state, String cause, @Nullable String component, String reason) {

    static VerdictReport of(Verdict verdict) {
        return new VerdictReport(
                TopologyReport.word(verdict.state()),
                TopologyReport.word(verdict.cause()),
                verdict.component().orElse(null),
                verdict.reason());
    }
}
