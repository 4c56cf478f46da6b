package dev.isobar.cluster.live;

import static dev.isobar.cluster.replay.Recordings.watch;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.isobar.cluster.health.Verdict.Cause;
import dev.isobar.cluster.reading.Counts;
import dev.isobar.cluster.reading.Rates;
import dev.isobar.cluster.reading.StreamId;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Watches each recorded series through the REST client, at the times at which it was recorded. */
class SeriesTest {

    private static LiveTopology last(List<LiveTopology> seen) {
        return seen.get(seen.size() - 1);
    }

    private static Rates rates(LiveTopology topology, String component) {
        return topology.component(component).orElseThrow().rates();
    }

    private static List<Double> spoutRates(List<LiveTopology> seen) {
        return seen.stream()
                .flatMap(live ->
                        live.components().get(0).rates().throughput().stream().boxed())
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"healthy, 100", "recurring-errors, 200", "stock-settings, 200", "hot-key, 300", "crash-loop, 100"})
    void theRateIsSteady(String series, double offered) throws Exception {
        List<LiveTopology> seen = watch(series);

        assertThat(seen.get(0).components()).extracting(LiveComponent::rates).containsOnly(Rates.UNKNOWN);
        assertThat(spoutRates(seen))
                .hasSizeGreaterThan(seen.size() / 2)
                .allSatisfy(rate -> assertThat(rate).isCloseTo(offered, withinPercentage(15)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "healthy",
                "recurring-errors",
                "stock-settings",
                "slow-bolt",
                "rebalance",
                "hot-key",
                "never-acks"
            })
    void aTopologyThatNeverCrashedShowsNoRestartAndKeepsItsGraph(String series) throws Exception {
        List<LiveTopology> seen = watch(series);

        assertThat(seen).extracting(LiveTopology::restarts).containsOnly(0);
        assertThat(seen).extracting(live -> live.verdict().cause()).noneMatch(Cause::isOfWorkers);
        assertThat(seen.stream()
                        .map(live -> live.components().stream()
                                .map(LiveComponent::id)
                                .toList())
                        .distinct())
                .hasSize(1);
        assertThat(seen.stream()
                        .filter(live -> !live.wires().isEmpty())
                        .map(live -> live.wires().stream().map(LiveWire::wire).toList())
                        .distinct())
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({
        "healthy, NO_EVIDENCE_YET PROGRESSING",
        "recurring-errors, NO_EVIDENCE_YET PROGRESSING",
        "slow-bolt, NO_EVIDENCE_YET PROGRESSING",
        "hot-key, NO_EVIDENCE_YET PROGRESSING",
        "stock-settings, STARTING PROGRESSING",
        "rebalance, NO_EVIDENCE_YET PROGRESSING REBALANCING PROGRESSING",
        "never-acks, STARTING NO_EVIDENCE_YET TUPLES_FAILING",
        "crash-loop, NO_EVIDENCE_YET PROGRESSING WORKER_DOWN CRASH_LOOP",
        "no-free-slot, STARTING NO_SLOT"
    })
    void theVerdictChangesOnlyWhenSomethingHappens(String series, String causes) throws Exception {
        List<String> changes = new ArrayList<>();
        for (LiveTopology live : watch(series)) {
            String cause = live.verdict().cause().name();
            if (changes.isEmpty() || !changes.get(changes.size() - 1).equals(cause)) {
                changes.add(cause);
            }
        }

        assertThat(String.join(" ", changes)).isEqualTo(causes);
    }

    @Test
    void theVerdictNamesTheComponentAtFault() throws Exception {
        assertThat(last(watch("never-acks")).verdict().reason())
                .matches("100% of the tuples of \".+\" fail or time out. \"store\" does not ack them.");
        assertThat(last(watch("crash-loop")).verdict().component()).contains("parse");
        assertThat(last(watch("crash-loop")).verdict().reason())
                .startsWith("A worker keeps dying: \"parse\" threw java.");
    }

    @Test
    void onStockSettingsCountsAreEstimatesThatAgeForAMinute() throws Exception {
        List<LiveTopology> seen = watch("stock-settings");

        assertThat(last(seen).reading().config().estimated()).isTrue();
        assertThat(seen.get(0).age()).isEmpty();
        assertThat(seen.stream()
                        .flatMap(live -> live.age().stream())
                        .mapToLong(Duration::toSeconds)
                        .max()
                        .orElseThrow())
                .isBetween(45L, 65L);
        assertThat(last(seen).components().get(0).recent()).hasSizeBetween(3, 4);
    }

    @Test
    void eachWireHasItsOwnRate() throws Exception {
        LiveTopology live = last(watch("recurring-errors"));

        assertThat(live.wire(new StreamId("english", "default"), "count")
                        .orElseThrow()
                        .rate())
                .hasValueCloseTo(150.0, withinPercentage(10));
        assertThat(live.wire(new StreamId("english", "rejected"), "audit")
                        .orElseThrow()
                        .rate())
                .hasValueCloseTo(50.0, withinPercentage(10));
        assertThat(live.component("english").orElseThrow().outputRates().get("rejected"))
                .isCloseTo(50, withinPercentage(10));
    }

    @Test
    void aSlowBoltIsFullyLoaded() throws Exception {
        LiveTopology live = last(watch("slow-bolt"));

        assertThat(rates(live, "enrich").load()).hasValueCloseTo(1.0, within(0.1));
        assertThat(rates(live, "enrich").latencyMs()).hasValueCloseTo(10.0, within(1.0));
        assertThat(rates(live, "store").load().orElseThrow()).isLessThan(0.3);
    }

    @Test
    void aRebalanceGivesNoSpikeAndTheNewRate() throws Exception {
        List<LiveTopology> seen = watch("rebalance");

        assertThat(spoutRates(seen)).allSatisfy(rate -> assertThat(rate).isBetween(0.0, 460.0));
        assertThat(rates(last(seen), "enrich").throughput()).hasValueCloseTo(400.0, withinPercentage(5));
        assertThat(last(seen).component("enrich").orElseThrow().executorRates()).hasSize(6);
    }

    @Test
    void aHotKeyShowsInOneExecutor() throws Exception {
        assertThat(last(watch("hot-key"))
                        .component("count")
                        .orElseThrow()
                        .executorRates()
                        .values())
                .hasSize(4)
                .filteredOn(rates -> rates.throughput().orElseThrow() > 200)
                .hasSize(1);
    }

    @Test
    void aBoltThatNeverAcksShowsAsFailuresWithNoLatency() throws Exception {
        List<LiveTopology> seen = watch("never-acks");
        LiveComponent spout = last(seen).components().get(0);

        assertThat(spout.reading().counts().failed().orElseThrow()).isPositive();
        assertThat(spout.rates().acked()).hasValue(0);
        assertThat(spout.rates().latencyMs()).isEmpty();
        assertThat(spout.reading().counts().completeLatencyMs()).isEmpty();
    }

    @Test
    void eachRestartOfACrashLoopIsCounted() throws Exception {
        List<LiveTopology> seen = watch("crash-loop");

        assertThat(last(seen).restarts()).isEqualTo(2);
        assertThat(last(seen)
                        .component("parse")
                        .orElseThrow()
                        .reading()
                        .lastError()
                        .orElseThrow()
                        .time())
                .isEqualTo(Instant.ofEpochSecond(1_798_673_221));
    }

    @Test
    void aTopologyWithNoSlotHasNoNumbers() throws Exception {
        LiveTopology live = last(watch("no-free-slot"));

        assertThat(live.components())
                .hasSize(3)
                .extracting(component -> component.reading().counts())
                .containsOnly(Counts.UNKNOWN);
    }
}
