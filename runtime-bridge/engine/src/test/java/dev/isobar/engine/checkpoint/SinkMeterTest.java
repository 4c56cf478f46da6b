package dev.isobar.engine.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.components.probe.protocol.TaskProgress;
import org.junit.jupiter.api.Test;

class SinkMeterTest {
    private long seconds;
    private long waiting;
    private final SinkMeter meter = new SinkMeter(() -> waiting, () -> seconds * 1_000_000_000);

    private TaskProgress.Sink after(int more) {
        seconds += more;
        return meter.report().sink();
    }

    @Test
    void aStallCountsFromTheFirstWaitingRowToTheNextCommitOfRows() {
        assertThat(after(100)).isEqualTo(new TaskProgress.Sink(0, 0, null));

        waiting = 3;
        assertThat(after(100)).isEqualTo(new TaskProgress.Sink(3, 0, null));
        meter.failed("refused");
        assertThat(after(5)).isEqualTo(new TaskProgress.Sink(3, 5_000, "refused"));
        meter.wrote(0);
        assertThat(after(5)).isEqualTo(new TaskProgress.Sink(3, 10_000, null));
        meter.wrote(1);
        assertThat(after(5).stalledMs()).isZero();
    }

    @Test
    void aLongFailureIsCut() {
        meter.failed("x".repeat(100_000));

        assertThat(after(1).failure()).hasSize(500);
    }
}
