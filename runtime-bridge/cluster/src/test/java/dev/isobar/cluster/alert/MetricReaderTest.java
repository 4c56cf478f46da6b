package dev.isobar.cluster.alert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.alert.RuleEvaluation.Outcome;
import dev.isobar.cluster.fleet.FleetTopology;
import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.replay.BundledRun;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class MetricReaderTest {
    private final BundledRun run = new BundledRun();

    private static Outcome outcome(AlertMetric metric, int threshold, LiveTopology live) {
        FleetTopology topology = new FleetTopology(live.reading().summary(), live.verdict(), Optional.of(live));
        MetricReader reader = new MetricReader();
        reader.update(topology, live.reading().takenAt());
        return reader.evaluate(Rules.of(new HistoryKey("prod", "shop"), metric, threshold, 0), topology, false)
                .outcome();
    }

    @Test
    void fewBundlesAreNoSilenceButFewRecordsAfterThemAre() {
        LiveTopology busy = run.run(20, 0, 500);

        assertThat(outcome(AlertMetric.SILENCE, 0, busy)).isEqualTo(Outcome.GOOD);
        assertThat(outcome(AlertMetric.SILENCE, 1_000, busy)).isEqualTo(Outcome.UNKNOWN);
        assertThat(outcome(AlertMetric.SILENCE, 1_000, run.run(20, 30, 0))).isEqualTo(Outcome.BAD);
        assertThat(outcome(AlertMetric.SILENCE, 0, run.run(20, 0, 0))).isEqualTo(Outcome.BAD);
    }
}
