package dev.isobar.engine.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Source;
import dev.isobar.components.probe.protocol.TaskProgress;
import dev.isobar.engine.deployment.Lineage;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class LagMeterTest {
    private static final long END = 1_000;

    private final Map<String, Source.Offset> acked = new HashMap<>();
    private long seconds;
    private boolean down;

    private final Source.Records reader = new Source.Records() {
        @Override
        public Optional<Source.Item> next() {
            return Optional.empty();
        }

        @Override
        public List<Source.Lag> lag(Map<String, Long> positions) throws IOException {
            if (down) {
                throw new IOException("down");
            }
            return positions.keySet().stream()
                    .sorted()
                    .map(split -> new Source.Lag(split, split, END - positions.get(split), Source.Lag.Unit.RECORDS))
                    .toList();
        }

        @Override
        public void close() {}
    };

    private LagMeter meter(Duration pause) {
        return new LagMeter(
                new Lineage("run", "in", false),
                7,
                pause,
                () -> new SavedOffsets.Progress(acked, false, reader),
                () -> seconds * 1_000_000_000);
    }

    private void ack(String split, long position) {
        acked.put(split, new Source.Offset(position, ""));
    }

    private List<TaskProgress.Split> after(int more, LagMeter meter) {
        seconds += more;
        meter.step();
        return meter.report().splits();
    }

    @Test
    void onlyASplitWithLagThatStandsStillIsStuck() {
        LagMeter meter = meter(Duration.ZERO);
        ack("done", END);
        ack("moving", 1);
        ack("stuck", 5);
        after(1, meter);
        ack("moving", 2);

        assertThat(after(20, meter))
                .extracting(split -> split.lag() + " " + split.stuckMs())
                .containsExactly("0 0", "998 0", "995 20000");
    }

    @Test
    void thePauseOfASetRateIsNoStandstill() {
        LagMeter meter = meter(Duration.ofSeconds(30));
        ack("slow", 1);
        after(1, meter);

        assertThat(after(29, meter).get(0).stuckMs()).isZero();
    }

    @Test
    void anOldLagIsNotReported() {
        LagMeter meter = meter(Duration.ZERO);
        ack("p", 1);
        assertThat(after(1, meter)).hasSize(1);

        down = true;
        assertThat(after(6, meter)).isEmpty();
    }

    @Test
    void manySplitsAreReportedAsFewWithTheSameSum() {
        for (int i = 0; i < 5_000; i++) {
            ack("p" + i, i == 4_000 ? 0 : END - 1);
        }
        List<TaskProgress.Split> splits = after(1, meter(Duration.ZERO));

        assertThat(splits)
                .hasSize(LagMeter.MOST_SPLITS)
                .extracting(TaskProgress.Split::name)
                .startsWith("p4000")
                .endsWith("others of task 7");
        assertThat(splits.stream().mapToLong(TaskProgress.Split::lag).sum()).isEqualTo(END + 4_999);
    }
}
