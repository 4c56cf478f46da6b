package dev.isobar.cluster.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.isobar.cluster.counting.ComponentCounter;
import dev.isobar.cluster.counting.RawCounts;
import dev.isobar.cluster.health.Verdict.Cause;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.Counts;
import dev.isobar.cluster.reading.GroupingReading;
import dev.isobar.cluster.reading.Rates;
import dev.isobar.cluster.reading.StreamId;
import dev.isobar.cluster.reading.TopologyConfig;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.reading.WireReading;
import dev.isobar.cluster.reading.WorkerReading;
import dev.isobar.cluster.reading.WorkerSlot;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** The cases that no recording has, on a spout {@code in} and a bolt {@code out} that takes a tick every second. */
class RateTrackerTest {
    private static final TopologyConfig CONFIG =
            new TopologyConfig(Map.of("executor.metrics.frequency.secs", "1", "isobar.plan", "{}"));
    private static final WireReading WIRE =
            new WireReading(new StreamId("in", "default"), "out", GroupingReading.named("shuffle"));

    private final RateTracker tracker = new RateTracker();
    private Instant now = Instant.EPOCH;
    private WorkerSlot worker = new WorkerSlot("a", 6700);
    private TopologyStatus status = TopologyStatus.ACTIVE;
    private boolean boltMissing;
    private double processMs = 2;

    private TopologyReading reading(int uptime, long tuples) {
        now = now.plusSeconds(1);
        ComponentCounter spout = new ComponentCounter("in", ComponentKind.SPOUT, CONFIG);
        spout.addExecutor(
                1,
                1,
                worker,
                ComponentCounter.uptime(uptime),
                spout.addOutput("default", RawCounts.emitted(tuples, tuples)));
        ComponentCounter bolt = new ComponentCounter("out", ComponentKind.BOLT, CONFIG);
        RawCounts data = bolt.addInput(WIRE.from(), RawCounts.executed(tuples, tuples, 0, 2, processMs));
        bolt.addExecutor(
                2, 2, worker, ComponentCounter.uptime(uptime), data.plus(RawCounts.executed(uptime, 0, 0, 1, 0)));
        return new TopologyReading(
                new TopologySummary("t-1", "t", status, Duration.ZERO, 1, 2, 2),
                now,
                CONFIG,
                Stream.of(spout, bolt)
                        .limit(boltMissing ? 1 : 2)
                        .map(counter -> counter.finish(1, 1, List.of()))
                        .toList(),
                boltMissing ? List.of() : List.of(WIRE),
                List.of(new WorkerReading(worker, ComponentCounter.uptime(uptime), Map.of("in", 1, "out", 1))));
    }

    private LiveTopology report(int uptime, long tuples) {
        return tracker.update(reading(uptime, tuples));
    }

    private LiveTopology report(int uptime, String launchId) {
        return tracker.update(reading(uptime, 0), Map.of(worker, launchId));
    }

    private static Rates bolt(LiveTopology live) {
        return live.component("out").orElseThrow().rates();
    }

    @Test
    void aBoltThatWorksOnItsOwnThreadShowsTheTimeToItsAckAndNoLoad() {
        processMs = 80;
        report(10, 1_000);
        Rates rates = bolt(report(15, 1_500));

        assertThat(rates.latencyMs()).hasValue(80);
        assertThat(rates.load()).isEmpty();
    }

    @Test
    void theRateFallsToZeroWhenOnlyTicksAreLeft() {
        report(1, 100);
        LiveTopology live = report(2, 200);
        assertThat(bolt(live).throughput()).hasValue(100);
        assertThat(bolt(live).load()).hasValueCloseTo(0.2, within(1e-9));

        for (int uptime = 3; uptime <= 7; uptime++) {
            live = report(uptime, 200);
        }
        assertThat(bolt(live).throughput()).hasValue(0);
        assertThat(bolt(live).latencyMs()).isEmpty();
        assertThat(live.wires()).containsExactly(new LiveWire(WIRE, OptionalLong.of(200), OptionalDouble.of(0), false));
    }

    @Test
    void whenReportsStopTheRateIsUnknownAndTheDataAges() {
        report(1, 100);
        report(2, 200);
        now = now.plusSeconds(29);
        LiveTopology live = report(2, 200);

        assertThat(live.verdict().cause()).isEqualTo(Cause.WORKER_DOWN);
        assertThat(live.age()).hasValue(Duration.ofSeconds(30));
        assertThat(bolt(live)).isEqualTo(Rates.UNKNOWN);
    }

    @Test
    void aBoltThatGoesMissingKeepsItsCardAndWire() {
        report(1, 100);
        boltMissing = true;
        LiveTopology live = report(2, 200);

        assertThat(live.component("out").orElseThrow().reading().counts()).isEqualTo(Counts.UNKNOWN);
        assertThat(live.wires())
                .containsExactly(new LiveWire(WIRE, OptionalLong.empty(), OptionalDouble.empty(), false));
    }

    @Test
    void aWorkerThatNeverReportsIsSeenToRestartByItsLaunches() {
        assertThat(report(0, "first").verdict().cause()).isEqualTo(Cause.STARTING);
        assertThat(report(0, "second").verdict().cause()).isEqualTo(Cause.WORKER_DOWN);
        assertThat(report(0, "second").restarts()).isEqualTo(1);
        assertThat(report(0, "third").verdict().cause()).isEqualTo(Cause.CRASH_LOOP);
    }

    @Test
    void aWorkerThatMovesFromPortToPortIsRestarting() {
        report(0, 0);
        worker = new WorkerSlot("a", 6701);
        assertThat(report(0, 0).verdict().cause()).isEqualTo(Cause.WORKER_DOWN);
        worker = new WorkerSlot("b", 6700);
        assertThat(report(0, 0).verdict().cause()).isEqualTo(Cause.CRASH_LOOP);
    }

    @Test
    void oneRestartSeenInTwoWaysCountsOnce() {
        report(30, "first");
        report(30, "second");
        LiveTopology live = report(2, "second");

        assertThat(live.restarts()).isEqualTo(1);
        assertThat(live.verdict().cause()).isEqualTo(Cause.WORKER_DOWN);
    }

    @Test
    void aWorkerThatWithdrawsItsReportBeforeItIsLaunchedAgainRestartsOnce() {
        report(30, 100);
        report(0, 0);
        report(0, "first");

        assertThat(report(0, "second").verdict().cause()).isEqualTo(Cause.WORKER_DOWN);
        assertThat(report(1, "second").restarts()).isEqualTo(1);
    }

    @Test
    void aRebalanceInTheSameSlotIsNoRestart() {
        report(5, "first");
        status = TopologyStatus.REBALANCING;
        report(6, "first");
        status = TopologyStatus.ACTIVE;
        report(0, "first");
        report(0, "second");

        assertThat(report(2, "third").restarts()).isZero();
        now = now.plusSeconds(60);
        assertThat(report(2, "fourth").restarts()).isEqualTo(1);
    }

    @Test
    void theRecentSeriesIsBounded() {
        IntStream.range(1, 400).forEach(uptime -> report(uptime, uptime));

        assertThat(report(400, 400).components().get(0).recent()).hasSize(LiveComponent.MAX_SAMPLES);
    }

    @Property(tries = 200, seed = "7")
    void aSteadyFlowReadsSteadyWhateverThePollsAndRestarts(@ForAll List<@IntRange(min = -3, max = 70) Integer> steps) {
        RateTracker fresh = new RateTracker();
        int uptime = 0;
        for (int step : steps) {
            uptime = step < 0 ? -step - 1 : uptime + step;
            bolt(fresh.update(reading(uptime, 50L * uptime)))
                    .throughput()
                    .ifPresent(rate -> assertThat(rate).isCloseTo(50, within(1e-6)));
        }
    }
}
