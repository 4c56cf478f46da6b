package dev.isobar.workflows.watch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.alert.ClusterWatch;
import dev.isobar.cluster.fleet.Fleet;
import dev.isobar.cluster.fleet.FleetTopology;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.replay.BundledRun;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class FleetMetricsTest {
    private static String metrics(LiveTopology live) {
        Fleet fleet = new Fleet(
                List.of(new FleetTopology(live.reading().summary(), live.verdict(), Optional.of(live))),
                Optional.empty());
        StringWriter text = new StringWriter();
        new FleetMetrics(
                        new Exposition(new PrintWriter(text)),
                        List.of(new ClusterWatch.Result("prod", Instant.EPOCH, fleet, List.of(), Optional.empty())),
                        Instant.EPOCH)
                .write();
        return text.toString();
    }

    @Test
    void ratesOfBundlesAreASeriesOfTheirOwn() {
        BundledRun run = new BundledRun();

        assertThat(metrics(run.run(20, 100, 0)))
                .contains("topology_tuples_per_second{cluster=\"prod\",topology=\"shop\"} 100")
                .doesNotContain("counting");
        assertThat(metrics(run.run(20, 0, 500)))
                .contains(
                        "topology_tuples_per_second{cluster=\"prod\",topology=\"shop\",counting=\"bundles\"} 500",
                        "component_tuples_per_second{cluster=\"prod\",topology=\"shop\",component=\"parse\",counting=\"bundles\"} 500");
    }
}
