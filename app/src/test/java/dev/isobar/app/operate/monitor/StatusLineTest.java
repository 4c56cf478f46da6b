package dev.isobar.app.operate.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.app.canvas.diagram.Figures;
import dev.isobar.app.operate.clusters.NamedCluster;
import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.http.HttpAccess;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.TopologyWatch;
import dev.isobar.cluster.replay.Recordings;
import dev.isobar.cluster.replay.ReplayServer;
import dev.isobar.cluster.rest.RestCluster;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

/** What the canvas says of series recorded from a real cluster. */
class StatusLineTest {
    @Test
    void aCrashLoopIsFailingOnTheCardThatThrows() throws Exception {
        Snapshot snapshot = endOf("crash-loop");
        StatusLine status = StatusLine.of(snapshot);

        assertThat(status.word()).isEqualTo("Failing");
        assertThat(status.reason()).startsWith("A worker keeps dying");
        Figures.OfCard parse = LiveFigures.of(snapshot).cards().get("parse");
        assertThat(parse.error()).contains(status.reason());
        assertThat(parse.activity().orElseThrow().text()).isEqualTo("keeps crashing");
    }

    @Test
    void whatHasNotBeenReportedIsMissingAndNotZero() throws Exception {
        Snapshot snapshot = endOf("no-free-slot");

        assertThat(StatusLine.of(snapshot).word()).isEqualTo("Failing");
        assertThat(LiveFigures.of(snapshot).cards().values()).isNotEmpty().allSatisfy(card -> {
            assertThat(List.of(card.count(), card.rate(), card.latency())).allMatch(text -> text.startsWith("–"));
            assertThat(card.load()).isEmpty();
        });
    }

    @Test
    void aSlowBoltHasAFullLoadBarATrendAndFlowingWires() throws Exception {
        Figures figures = LiveFigures.of(endOf("slow-bolt"));

        assertThat(figures.cards().values()).anySatisfy(card -> {
            assertThat(card.load().orElse(0)).isGreaterThan(0.8);
            assertThat(card.trend()).hasSizeBetween(2, 40);
        });
        assertThat(figures.wires().values()).anyMatch(wire -> wire.perSecond() > 0);
    }

    private static Snapshot endOf(String series) throws Exception {
        List<Recordings.Poll> polls = Recordings.series(series);
        AtomicReference<Instant> now = new AtomicReference<>();
        try (ReplayServer ui = ReplayServer.start()) {
            Cluster cluster = new RestCluster(URI.create(ui.address()), HttpAccess.anonymous(), now::get);
            TopologyWatch watch = new TopologyWatch(cluster, polls.get(0).topologyId());
            LiveTopology live = null;
            for (Recordings.Poll poll : polls) {
                now.set(poll.at());
                ui.serve(poll);
                live = watch.refresh();
            }
            return new Snapshot(
                    new WatchedTopology(NamedCluster.at(cluster), live.reading().summary()),
                    Optional.of(live),
                    Optional.empty(),
                    TimeSpan.NOW);
        }
    }
}
