package dev.isobar.engine.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Sink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class FailureAttributionTest {

    private final FailureAttribution attribution = new FailureAttribution();
    private final List<Integer> trials = new ArrayList<>();
    private boolean failing = true;

    private final FailureAttribution.Attempt attempt = () -> {
        if (failing) {
            throw new Sink.UnclearFailure("It answers 500");
        }
        return List.of();
    };

    private void failsWithNoTrial() {
        for (int i = 1; i < FailureAttribution.FAILURES_BEFORE_A_TEST_WRITE; i++) {
            assertThatThrownBy(() -> attribution.write(attempt, trials::add)).hasMessage("It answers 500");
        }
        assertThat(trials).isEmpty();
    }

    @Test
    void aRowThatKeepsFailingWhileAnotherIsTakenIsRefused() throws IOException {
        failsWithNoTrial();
        assertThat(attribution.write(attempt, number -> true))
                .containsExactly(new Sink.Refusal(0, "It answers 500 to this record, though it takes others"));
        failsWithNoTrial();
    }

    @Test
    void anOutageRefusesNothingEvenIfItEndsDuringATrial() throws IOException {
        failsWithNoTrial();
        for (int i = 0; i < 3; i++) {
            assertThatThrownBy(() -> attribution.write(attempt, number -> {
                        trials.add(number);
                        throw new Sink.UnclearFailure("So does the other");
                    }))
                    .isInstanceOf(IOException.class);
        }
        assertThat(trials).containsExactly(0, 1, 2);
        assertThat(attribution.write(attempt, number -> {
                    failing = false;
                    return true;
                }))
                .isEmpty();
    }

    @Test
    void aRowWithNoneBehindItIsKept() {
        failsWithNoTrial();
        assertThatThrownBy(() -> attribution.write(attempt, number -> false)).hasMessage("It answers 500");
    }
}
