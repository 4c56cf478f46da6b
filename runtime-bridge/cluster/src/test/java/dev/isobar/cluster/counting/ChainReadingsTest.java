package dev.isobar.cluster.counting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.RateTracker;
import dev.isobar.cluster.reading.Chains;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.GroupingReading;
import dev.isobar.cluster.reading.RegroupedWires;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.cluster.reading.StreamId;
import dev.isobar.cluster.reading.TopologyConfig;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.reading.WireReading;
import dev.isobar.cluster.reading.WorkerReading;
import dev.isobar.cluster.reading.WorkerSlot;
import dev.isobar.cluster.submit.Rebalance;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChainReadingsTest {
    private static final TopologyConfig CONFIG = new TopologyConfig(Map.of("isobar.plan", """
            {"cards": [], "fused": [{"from": "parse", "stream": "default", "to": "a@b"}, {"from": "a@b", "stream": "default", "to": "last"}]}"""));
    private static final WorkerSlot WORKER = new WorkerSlot("host", 6700);
    private static final StreamId EVENTS = new StreamId("events", "default");
    private static final StreamId OUT = new StreamId("parse", "default@last");

    private static TopologyReading reading() {
        ComponentCounter chain = new ComponentCounter("parse", ComponentKind.BOLT, CONFIG);
        chain.addInput(EVENTS, RawCounts.executed(100, 100, 0, 1, 1));
        chain.addOutput("default@last", RawCounts.emitted(30, 30));
        chain.addOutput("errors@a@b", RawCounts.emitted(2, 0));
        chain.addExecutor(1, 4, WORKER, ComponentCounter.uptime(9), RawCounts.ZERO);
        ComponentCounter sink = new ComponentCounter("sink", ComponentKind.BOLT, CONFIG);
        sink.addInput(OUT, RawCounts.executed(30, 30, 0, 1, 1));
        sink.addExecutor(5, 5, WORKER, ComponentCounter.uptime(9), RawCounts.ZERO);
        List<ReportedError> errors = Stream.of(
                        "bad\n\tSuppressed: dev.isobar.engine.host.Card$InStep: a@b\nCaused by: x\n", "out of memory")
                .map(text -> new ReportedError(Instant.EPOCH, text, Optional.of(WORKER)))
                .toList();
        return ChainReadings.of(new TopologyReading(
                new TopologySummary("t-1", "t", TopologyStatus.ACTIVE, Duration.ofSeconds(9), 1, 2, 5),
                Instant.EPOCH,
                CONFIG,
                List.of(chain.finish(1, 4, errors), sink.finish(1, 1, List.of())),
                List.of(
                        new WireReading(EVENTS, "parse", GroupingReading.named("shuffle")),
                        new WireReading(OUT, "sink", GroupingReading.named("all"))),
                List.of(new WorkerReading(WORKER, Optional.of(Duration.ofSeconds(9)), Map.of("parse", 4, "sink", 1)))));
    }

    @Test
    void eachStepHasTheChainsCountsAndItsOwnErrors() {
        List<ComponentReading> steps = Stream.of("parse", "a@b", "last")
                .map(id -> reading().component(id).orElseThrow())
                .toList();

        assertThat(steps)
                .extracting(step -> step.counts().executed().orElseThrow())
                .containsExactly(100L, 100L, 100L);
        assertThat(steps).extracting(step -> step.rejected().orElseThrow()).containsExactly(0L, 2L, 0L);
        assertThat(steps)
                .extracting(
                        step -> step.lastError().map(ReportedError::stackTrace).orElse(""))
                .containsExactly("out of memory", "bad\nCaused by: x\n", "");
    }

    @Test
    void aWireInsideTheBoltHasNoCountAndOneThatLeavesItHasItsOwn() {
        LiveTopology live = new RateTracker().update(reading());

        assertThat(live.wire(new StreamId("a@b", "default"), "last")
                        .orElseThrow()
                        .count())
                .isEmpty();
        assertThat(live.wire(new StreamId("last", "default"), "sink")
                        .orElseThrow()
                        .count())
                .hasValue(30);
        assertThat(live.countedByChain()).containsExactlyInAnyOrder("parse", "a@b", "last");
    }

    @Test
    void aRebalanceOfOneStepIsThatOfItsChain() throws Exception {
        Rebalance one = new Rebalance(OptionalInt.empty(), Map.of("last", 3), Duration.ZERO);
        one.check(reading());

        assertThat(one.byHost(Chains.of(CONFIG))).isEqualTo(Map.of("parse", 3));
        assertThat(one.chainNotes(Chains.of(CONFIG)))
                .containsExactly("parse, a@b, last are fused into one bolt, so they all get 3 executors.");
        assertThatThrownBy(() -> new Rebalance(OptionalInt.empty(), Map.of("last", 3, "parse", 2), Duration.ZERO)
                        .check(reading()))
                .hasMessageContaining("one number of executors");
    }

    @Test
    void aWireThatIsDealtByKeyGroupShowsItsDrawnGroupingAndKnowsItsRealOne() {
        TopologyConfig config = new TopologyConfig(Map.of("isobar.plan", """
                {"cards": [], "fused": [{"from": "parse", "stream": "default", "to": "last"}], "regrouped": [
                  {"from": "last", "stream": "default", "to": "count", "grouping": "fields", "fields": ["a"], "key": ["a", "b"]},
                  {"from": "events", "stream": "default", "to": "parse", "grouping": "local-or-shuffle", "fields": [], "key": null}]}"""));
        GroupingReading custom = GroupingReading.named("custom_serialized");

        List<WireReading> wires = ChainReadings.of(new TopologyReading(
                        reading().summary(),
                        Instant.EPOCH,
                        config,
                        List.of(),
                        List.of(
                                new WireReading(EVENTS, "parse", custom),
                                new WireReading(OUT, "count", custom),
                                new WireReading(OUT, "own", custom)),
                        List.of()))
                .wires();

        assertThat(labels(wires))
                .isEqualTo(
                        Map.of("parse", "local or shuffle", "last", "shuffle", "count", "fields: a", "own", "custom"));
        assertThat(labels(RegroupedWires.of(config).inEffect(wires)))
                .isEqualTo(Map.of("parse", "custom", "last", "shuffle", "count", "fields: a, b", "own", "custom"));
    }

    private static Map<String, String> labels(List<WireReading> wires) {
        return wires.stream()
                .collect(Collectors.toMap(
                        WireReading::to, wire -> wire.grouping().label()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "[", "7", "{\"fused\": 3}", "{\"fused\": [null, {}]}", """
        {"version": 2, "cards": [], "fused": [{"from": "a", "stream": "default", "to": "b"}]}"""})
    void aPlanThatIsNoneHasNoChains(String plan) {
        assertThat(Chains.of(new TopologyConfig(Map.of("isobar.plan", plan))).isEmpty())
                .isTrue();
    }
}
