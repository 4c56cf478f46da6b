package dev.isobar.engine.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Row;
import dev.isobar.api.Sink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class BlameTest {
    private static final List<Row> ROW = List.of(new Row(List.of("n"), List.of(1L)));

    private final Blame blame = new Blame();
    private final List<Integer> trials = new ArrayList<>();
    private boolean failing = true;

    private final Sink.Writer writer = rows -> {
        if (failing) {
            throw new Sink.UnclearFailure("It answers 500");
        }
        return List.of();
    };

    private void failsWithNoTrial() {
        for (int i = 1; i < Blame.FAILURES_BEFORE_A_TRIAL; i++) {
            assertThatThrownBy(() -> blame.write(writer, ROW, trials::add)).hasMessage("It answers 500");
        }
        assertThat(trials).isEmpty();
    }

    @Test
    void aRowThatKeepsFailingWhileAnotherIsTakenIsRefused() throws IOException {
        failsWithNoTrial();
        assertThat(blame.write(writer, ROW, trial -> true))
                .containsExactly(new Sink.Refusal(0, "It answers 500 to this record, though it takes others"));
        failsWithNoTrial();
    }

    @Test
    void anOutageRefusesNothingEvenIfItEndsDuringATrial() throws IOException {
        failsWithNoTrial();
        for (int i = 0; i < 3; i++) {
            assertThatThrownBy(() -> blame.write(writer, ROW, trial -> {
                        trials.add(trial);
                        throw new Sink.UnclearFailure("So does the other");
                    }))
                    .isInstanceOf(IOException.class);
        }
        assertThat(trials).containsExactly(0, 1, 2);
        assertThat(blame.write(writer, ROW, trial -> {
                    failing = false;
                    return true;
                }))
                .isEmpty();
    }

    @Test
    void aRowWithNoneBehindItIsKept() {
        failsWithNoTrial();
        assertThatThrownBy(() -> blame.write(writer, ROW, trial -> false)).hasMessage("It answers 500");
    }
}
