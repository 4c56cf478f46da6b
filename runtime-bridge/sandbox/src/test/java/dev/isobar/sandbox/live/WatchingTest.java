package dev.isobar.sandbox.live;

import static dev.isobar.sandbox.live.Topologies.FILTER;
import static dev.isobar.sandbox.live.Topologies.SINK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.isobar.cluster.failure.NoSuchTopologyException;
import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.TopologyWatch;
import dev.isobar.cluster.logs.LogEntry;
import dev.isobar.cluster.logs.LogPosition;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.Counts;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.cluster.reading.TimeWindow;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.rest.RestCluster;
import dev.isobar.sandbox.testing.Await;
import java.time.Duration;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

class WatchingTest extends OnASandbox {

    @Test
    void thriftAndARealStormUiAgreeOnExactCountsAndTheUiKills() throws Exception {
        String config = "{\"isobar.plan\": \"{\\\"a\\\": 1}\", \"topology.max.spout.pending\": 1000}";
        TopologySummary topology = cluster.submit(submission("finite", Topologies.finite(20_000), config), QUIETLY);
        TopologyReading young = cluster.read(topology.id());
        assertThat(young.components())
                .hasSize(3)
                .extracting(ComponentReading::counts)
                .containsOnly(Counts.UNKNOWN);
        assertThat(young.wires())
                .extracting(wire -> wire.to() + " by " + wire.grouping().label())
                .containsExactly("sql sink by global", "größe by fields: n");

        try (FrontDoor door = FrontDoor.plain(sandbox);
                StormUiProcess process = new StormUiProcess(folder, door)) {
            TopologyWatch watch = new TopologyWatch(cluster, topology.id());
            LiveTopology live = Await.until(
                    "the end, and no more flow",
                    watch::refresh,
                    seen -> seen.reading().ended()
                            && seen.components().stream()
                                    .allMatch(card -> card.rates().throughput().equals(OptionalDouble.of(0))));
            assertThat(live.workersAreUp()).isTrue();
            assertThat(live.wires())
                    .extracting(wire -> wire.count().orElseThrow())
                    .containsExactly(19_980L, 20_000L);
            assertExact(live.reading());
            assertThat(cluster.read(topology.id(), TimeWindow.TEN_MINUTES)
                            .component("source")
                            .orElseThrow()
                            .counts()
                            .acked())
                    .hasValue(20_000);

            ReportedError error =
                    live.component(SINK).orElseThrow().reading().lastError().orElseThrow();
            LogPosition position = cluster.logs().locate(topology.id(), error).orElseThrow();
            LogEntry entry = LogEntry.of(cluster.logs().read(position.file(), position.offset(), 8192))
                    .get(0);
            assertThat(entry.text()).contains("Planted café");
            assertThat(entry.header().orElseThrow().component()).hasValue(SINK);

            RestCluster ui = process.cluster();
            TopologyReading rest = ui.read(ui.find("finite").id());
            assertExact(rest);
            assertThat(rest)
                    .usingRecursiveComparison()
                    .ignoringFields(
                            "takenAt",
                            "config",
                            "summary.uptime",
                            "workers.uptime",
                            "wires.grouping",
                            "components.executorReadings.uptime",
                            "components.executorReadings.counts")
                    .withEqualsForType(
                            (OptionalDouble a, OptionalDouble b) -> Math.abs(a.orElse(-1) - b.orElse(-1)) < 0.001,
                            OptionalDouble.class)
                    .isEqualTo(live.reading());

            ui.deactivate(topology);
            assertThat(cluster.find("finite").status()).isEqualTo(TopologyStatus.INACTIVE);
            ui.kill(topology, Duration.ZERO);
            ui.awaitNameFree("finite", Duration.ofMinutes(1));
            assertThatThrownBy(() -> ui.read(topology.id())).isInstanceOf(NoSuchTopologyException.class);
            assertThatThrownBy(watch::refresh).isInstanceOf(NoSuchTopologyException.class);
        }
    }

    private static void assertExact(TopologyReading reading) {
        assertThat(reading.ended()).isTrue();
        assertThat(reading.config().plan()).hasValue("{\"a\": 1}");
        assertThat(reading.config().estimated()).isFalse();
        assertThat(reading.components())
                .extracting(
                        ComponentReading::id,
                        component -> component.counts().emitted().orElseThrow(),
                        component -> component.counts().acked().orElseThrow(),
                        component -> component.rejected().orElseThrow())
                .containsExactly(
                        tuple("source", 20_000L, 20_000L, 0L),
                        tuple(FILTER, 20_000L, 20_000L, 20L),
                        tuple(SINK, 0L, 19_980L, 0L));
    }

    @Test
    void aWorkerThatDiesAtStartUpWithNoErrorIsACrashLoopAndItsLogSaysWhy() throws Exception {
        String config = "{\"topology.worker.childopts\": \"-XX:NoSuchOption\"}";
        TopologySummary topology = cluster.submit(submission("stillborn", Topologies.endless(1), config), QUIETLY);
        TopologyWatch watch = new TopologyWatch(cluster, topology.id());

        Await.until("a restart", watch::refresh, live -> live.verdict().cause().isOfWorkers());
        LiveTopology live = Await.until(
                "a crash loop", watch::refresh, seen -> seen.verdict().cause() == Verdict.Cause.CRASH_LOOP);

        assertThat(live.reading().components())
                .flatExtracting(ComponentReading::errors)
                .isEmpty();
        assertThat(live.age()).isEmpty();
        assertThat(cluster.logs()
                        .tail(cluster.logs().list(topology.id()).get(0), 4096)
                        .text())
                .contains("NoSuchOption");
    }
}
