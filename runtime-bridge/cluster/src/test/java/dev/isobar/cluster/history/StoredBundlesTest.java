package dev.isobar.cluster.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.LiveWire;
import dev.isobar.cluster.replay.BundledRun;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StoredBundlesTest {
    private static LiveTopology stored(LiveTopology live) {
        return MomentReader.moment(
                live.reading().takenAt(),
                MomentWriter.rest(live),
                MomentReader.rates(MomentWriter.rates(live)),
                Map.of());
    }

    @Test
    void aMomentKeepsWhichNumbersAreOfBundles() {
        BundledRun run = new BundledRun();
        LiveTopology before = stored(run.run(10, 100, 0));
        LiveTopology after = stored(run.run(10, 0, 500));

        assertThat(before.components())
                .noneMatch(card -> card.bundled() || card.rates().bundled());
        assertThat(before.wires()).noneMatch(LiveWire::bundled);
        assertThat(after.components())
                .hasSize(3)
                .allMatch(card -> card.bundled() && card.rates().bundled());
        assertThat(after.wires()).hasSize(2).allMatch(LiveWire::bundled);
    }
}
