package dev.isobar.benchmarks.throughput;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.submit.Submission;
import dev.isobar.model.Component;
import dev.isobar.model.Topology;
import dev.isobar.model.file.TopologyFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.junit.jupiter.api.Test;

class FairnessTest {
    @Test
    void theDrawingOfAdCampaignsIsTheSampleWithOtherEnds() throws IOException {
        Topology sample = TopologyFile.read(Path.of("../samples/ad-campaigns/ad-campaigns.topology.yaml"))
                .topology();
        Topology measured = TopologyFile.read(Path.of("drawings/ad-campaigns.topology.yaml"))
                .topology();

        assertThat(steps(measured)).hasSize(5).isEqualTo(steps(sample));
        assertThat(measured.wires()).isEqualTo(sample.wires());
        assertThat(measured.settings()).isEqualTo(sample.settings());
    }

    @Test
    void aStockWorkerHasStormsDefaultsUnderTheTopologysOwnSettings() {
        Submission built = new Submission(
                "job",
                Path.of("job.jar"),
                new byte[0],
                "{\"topology.producer.batch.size\": 100, \"topology.testing.always.try.serialize\": true}",
                Map.of());

        assertThat(WorkerSetup.STOCK.applyTo(built).given().values())
                .containsEntry("topology.producer.batch.size", "100")
                .containsEntry("topology.testing.always.try.serialize", "false")
                .containsEntry("topology.stats.sample.rate", "0.05")
                .containsEntry("topology.bolt.wait.progressive.level2.count", "1000")
                .containsEntry("executor.metrics.frequency.secs", "60");
    }

    @Test
    void theRatioOfTheGeometricMeansIsTheGeometricMeanOfTheRatios() {
        Rounds ours = Rounds.geometricMean(List.of(once("ours", 200), once("ours", 8_000)));
        Rounds theirs = Rounds.geometricMean(List.of(once("theirs", 100), once("theirs", 1_000)));

        assertThat(ours.rateAgainst(theirs, "mean").cells()).contains("4x");
    }

    private static Rounds once(String side, double perSecond) {
        return new Rounds(side, List.of(new Measurement(perSecond, 1, 0)));
    }

    private static List<Component> steps(Topology drawing) {
        return drawing.components().stream()
                .filter(card -> !Set.of("events", "store").contains(card.id()))
                .map(card -> card.withParallelism(1, OptionalInt.empty()))
                .toList();
    }
}
