package dev.isobar.app.operate.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.vitals.ComponentVitals;
import dev.isobar.cluster.vitals.ExecutorVitals;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ProbeCaptionsTest {
    @Test
    void aSourceThatWaitsForAcksIsBackPressuredOnlyBelowItsSetRate() {
        ComponentVitals waiting = new ComponentVitals(
                List.of(new ExecutorVitals("[1-1]", 0.02, 0.3, 0.2, 0)), Optional.empty(), List.of());

        assertThat(ProbeCaptions.activity(waiting, false).text()).isEqualTo("back-pressured");
        assertThat(ProbeCaptions.activity(waiting, true).text()).isEqualTo("idle 98%");
    }
}
