package dev.isobar.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.health.Verdict.Cause;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class VerdictReportTest {
    @Test
    void aCheckPassesOnlyWhatWasSeenToWorkOrWasPaused() {
        assertThat(Stream.of(Cause.values()).filter(cause -> VerdictReport.passesCheck(Verdict.of(cause, ""))))
                .containsExactlyInAnyOrder(
                        Cause.PROGRESSING,
                        Cause.NO_INPUT,
                        Cause.FINISHED,
                        Cause.DEACTIVATED,
                        Cause.REBALANCING,
                        Cause.KILLED);
    }
}
