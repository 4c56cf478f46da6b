package dev.isobar.cluster.health;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.health.Verdict.Cause;
import dev.isobar.cluster.health.Verdict.State;
import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.TopologyWatch;
import dev.isobar.cluster.reading.Rates;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.components.probe.protocol.Rejection;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Watches a model of a cluster on stock settings, in virtual time, at several paces. */
class VerdictTest {
    private static final String CRASH = """
            java.lang.RuntimeException: java.lang.IllegalStateException: No such shop
            \tat org.apache.storm.utils.Utils$1.run(Utils.java:413)
            Caused by: java.lang.IllegalStateException: No such shop
            """;

    private ModelCluster cluster;
    private TopologyWatch watch;
    private int pace;
    private LiveTopology latest;

    /** A fault, with the cause that it must be given. */
    enum Fault {
        KILLED_SINK(Cause.WORKER_DOWN, cluster -> cluster.sink.kill()),
        KILLED_SOURCE(Cause.WORKER_DOWN, cluster -> cluster.source.kill()),
        CRASH(Cause.WORKER_DOWN, VerdictTest::crash),
        STALLED_SINK(Cause.SINK_STALLED, cluster -> cluster.stalled = true),
        FAILING_TUPLES(Cause.TUPLES_FAILING, cluster -> cluster.failing = true),
        BLOCKED_PARTITION(Cause.WATERMARK_HELD, cluster -> cluster.blocked = true),
        BLOCKED_WITH_NO_WINDOW(Cause.SPLIT_STUCK, cluster -> {
            cluster.windowed = false;
            cluster.blocked = true;
        });

        final Cause cause;

        @SuppressWarnings("ImmutableEnumChecker")
        final Consumer<ModelCluster> begin;

        Fault(Cause cause, Consumer<ModelCluster> begin) {
            this.cause = cause;
            this.begin = begin;
        }
    }

    static Stream<Arguments> faultsAndPaces() {
        return Stream.of(Fault.values()).flatMap(fault -> Stream.of(2, 10, 60).map(pace -> Arguments.of(fault, pace)));
    }

    @ParameterizedTest
    @MethodSource("faultsAndPaces")
    void aFaultIsNamedSoonAndIsOneStretchOfTrouble(Fault fault, int pace) throws Exception {
        startHealthy(true, pace);

        fault.begin.accept(cluster);
        List<Verdict> seen = pass(Math.max(20, 2 * pace));
        assertThat(seen).extracting(Verdict::cause).contains(fault.cause);
        seen.addAll(pass(120));
        mend();
        seen.addAll(pass(300));

        assertThat(changes(seen).stream().dropWhile(State::isFine)).containsExactly(State.FAILING, State.HEALTHY);
        assertThat(seen.stream().filter(verdict -> verdict.state().isTrouble()))
                .extracting(Verdict::cause)
                .containsOnly(fault.cause);
    }

    @Test
    void aSourceIsIdleOnlyOnceItIsOpenAndNothingHasComeForHalfAMinute() throws Exception {
        start(true, 2);
        cluster.offered = 0;
        assertThat(pass(28)).extracting(Verdict::state).doesNotContain(State.IDLE);

        cluster.sourceIsOpening = true;
        assertThat(pass(120)).extracting(Verdict::state).containsOnly(State.STARTING);

        cluster.sourceIsOpening = false;
        pass(20);
        assertThat(latest.verdict().cause()).isEqualTo(Cause.NO_INPUT);
    }

    @ParameterizedTest
    @CsvSource({"2, true", "10, true", "60, true", "10, false", "60, false"})
    void aHealthyHourHasNoTrouble(int pace, boolean probed) throws Exception {
        start(probed, pace);
        List<Verdict> seen = pass(300);
        // Bursts, each of which takes a while to work off.
        seen.addAll(pass(600, second -> cluster.offered = second % 61 == 0 ? 30_000 : 0));
        cluster.offered = 0;
        seen.addAll(pass(300));
        assertThat(latest.verdict().cause()).isEqualTo(Cause.NO_INPUT);
        cluster.offered = 200;
        cluster.commitSeconds = 6;
        seen.addAll(pass(420));
        cluster.commitSeconds = 1;
        cluster.lag += 300_000;
        seen.addAll(pass(480));
        cluster.status = TopologyStatus.INACTIVE;
        seen.addAll(pass(120));
        cluster.status = TopologyStatus.ACTIVE;
        seen.addAll(pass(180));
        cluster.status = TopologyStatus.REBALANCING;
        seen.addAll(pass(60));
        cluster.status = TopologyStatus.ACTIVE;
        cluster.sink.kill();
        seen.addAll(pass(540));
        String rejected = "dev.isobar.engine." + Rejection.EXCEPTION + ": "
                + new Rejection("orders:7: no price", "{}", "It is a dead letter.").message();
        seen.addAll(pass(600, second -> {
            cluster.offered = second % 40 == 0 ? 1 : 0;
            cluster.reportError(rejected);
        }));

        assertThat(cluster.second).isEqualTo(3_600);
        assertThat(seen).filteredOn(verdict -> verdict.state().isTrouble()).isEmpty();
        assertThat(seen.stream().dropWhile(verdict -> !verdict.state().isFine()))
                .filteredOn(verdict -> verdict.state() == State.UNKNOWN)
                .hasSizeLessThan(probed ? 1 : 150 / pace + 1);
        assertThat(latest.restarts()).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 10, 60})
    void aDeadLogViewerIsNeitherHealthyNorDead(int pace) throws Exception {
        startHealthy(true, pace);

        cluster.viewerDown = true;
        pass(Math.max(12, pace));
        assertThat(latest.verdict().reason())
                .isEqualTo("Isobar cannot hear the probe. The log viewer does not answer.");
        assertThat(pass(300)).extracting(Verdict::cause).containsOnly(Cause.PROBE_UNHEARD);

        cluster.viewerDown = false;
        assertThat(changes(pass(120))).endsWith(State.HEALTHY).doesNotContain(State.FAILING);
    }

    @Test
    void losingTheProbeDoesNotBringBackADeathThatIsOver() throws Exception {
        startHealthy(true, 2);
        cluster.source.kill();
        pass(20);
        for (int wait = 0; wait < 100 && latest.verdict().state() != State.HEALTHY; wait++) {
            pass(2);
        }
        cluster.viewerDown = true;

        assertThat(changes(pass(120))).endsWith(State.UNKNOWN).doesNotContain(State.FAILING);
    }

    @Test
    void aWorkerThatDiesBehindADeadLogViewerIsStillADeadWorker() throws Exception {
        startHealthy(true, 2);
        cluster.viewerDown = true;
        pass(60);

        cluster.sink.kill();
        pass(20);

        assertThat(latest.verdict().cause()).isEqualTo(Cause.WORKER_DOWN);
        assertThat(latest.components()).extracting(LiveComponent::rates).containsOnly(Rates.UNKNOWN);
    }

    @Test
    void aProbeThatStopsWritingIsUnheardOnceItsWorkerReportsToStorm() throws Exception {
        startHealthy(true, 2);

        cluster.sink.probeBroken = true;
        pass(80);

        assertThat(pass(200)).extracting(Verdict::cause).containsOnly(Cause.PROBE_UNHEARD);
    }

    @Test
    void whereTheLogViewersWereNeverInReachStormsReportsDecide() throws Exception {
        start(true, 10);
        cluster.viewerDown = true;
        pass(130);

        assertThat(latest.verdict().state()).isEqualTo(State.HEALTHY);
        assertThat(latest.verdict().reason()).contains("cannot hear the probe");
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 60})
    void aCrashLoopIsNeverHealthyInBetween(int pace) throws Exception {
        startHealthy(true, pace);
        crash(cluster);

        List<Verdict> seen = pass(600, second -> {
            if (second % 80 == 0) {
                crash(cluster);
            }
        });

        assertThat(changes(seen)).containsExactly(State.FAILING);
        assertThat(latest.verdict().reason())
                .isEqualTo("A worker keeps dying: \"table\" threw java.lang.IllegalStateException: No such shop.");
    }

    @ParameterizedTest
    @CsvSource({"KILLED_SINK, WORKER_DOWN", "FAILING_TUPLES, TUPLES_FAILING", "STALLED_SINK, NO_ACKS"})
    void withoutTheProbeAFaultShowsWithinThreeReports(Fault fault, Cause cause) throws Exception {
        startHealthy(false, 10);

        fault.begin.accept(cluster);
        List<Verdict> seen = pass(190, second -> {
            if (cluster.stalled && second % 10 == 0) {
                cluster.reportError("java.sql.SQLException: Connection refused");
            }
        });
        assertThat(seen).extracting(Verdict::cause).contains(cause);
        mend();
        seen.addAll(pass(400));

        assertThat(changes(seen)).containsOnlyOnce(State.FAILING).endsWith(State.HEALTHY);
    }

    @Test
    void withoutTheProbeASilentStandstillIsNotIdleness() throws Exception {
        startHealthy(false, 10);
        cluster.stalled = true;

        assertThat(changes(pass(600))).endsWith(State.FAILING).doesNotContain(State.IDLE);
        assertThat(latest.verdict().cause()).isEqualTo(Cause.NO_ACKS);

        mend();
        assertThat(changes(pass(300))).containsExactly(State.FAILING, State.HEALTHY);
    }

    @ParameterizedTest
    @CsvSource({"false, HEALTHY", "true, FAILING"})
    void withNoLogViewersTheVerdictOfANewWatchStaysOpenUntilStormSettlesIt(boolean dead, State settled)
            throws Exception {
        startHealthy(true, 2);
        cluster.viewerDown = true;
        if (dead) {
            cluster.sink.killForGood();
        }
        watch = new TopologyWatch(cluster, ModelCluster.ID);

        assertThat(pass(150).stream()
                        .dropWhile(Verdict::isOpen)
                        .map(Verdict::state)
                        .toList())
                .startsWith(settled);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 60})
    void aSourceThatFallsBehindIsDegradedUntilItKeepsUp(int pace) throws Exception {
        startHealthy(true, pace);

        cluster.offered = 1_600;
        List<Verdict> seen = pass(360);
        assertThat(latest.verdict().reason()).startsWith("\"orders\" falls behind: its lag has grown by");
        cluster.offered = 200;
        seen.addAll(pass(180));

        assertThat(changes(seen)).containsExactly(State.HEALTHY, State.DEGRADED, State.HEALTHY);
    }

    @Test
    void aFirstReportWithNothingInItIsAStartAndNotIdleness() throws Exception {
        start(false, 10);
        cluster.offered = 0;

        assertThat(changes(pass(70))).containsExactly(State.STARTING, State.IDLE);
    }

    @Test
    void aTimeWithNoPollsIsAGapInTheChart() throws Exception {
        startHealthy(true, 2);
        for (int second = 0; second < 100; second++) {
            cluster.tick();
        }

        pass(2);

        List<LiveComponent.Sample> recent = latest.components().get(0).recent();
        assertThat(recent.subList(recent.size() - 3, recent.size()))
                .extracting(sample -> sample.rates().throughput().isPresent())
                .containsExactly(true, false, true);
    }

    private static void crash(ModelCluster cluster) {
        cluster.reportError(CRASH);
        cluster.sink.kill();
    }

    private void mend() {
        cluster.stalled = false;
        cluster.failing = false;
        cluster.blocked = false;
    }

    private void start(boolean probed, int secondsBetweenPolls) {
        cluster = new ModelCluster(probed);
        watch = new TopologyWatch(cluster, ModelCluster.ID);
        pace = secondsBetweenPolls;
    }

    private void startHealthy(boolean probed, int secondsBetweenPolls) throws ClusterException {
        start(probed, secondsBetweenPolls);
        pass(200);
        assertThat(latest.verdict().reason()).isEqualTo("200 records a second are acked.");
    }

    private List<Verdict> pass(int seconds) throws ClusterException {
        return pass(seconds, second -> {});
    }

    private List<Verdict> pass(int seconds, IntConsumer eachSecond) throws ClusterException {
        List<Verdict> seen = new ArrayList<>();
        for (int i = 0; i < seconds; i++) {
            eachSecond.accept(cluster.second);
            cluster.tick();
            if (cluster.second % pace == 0) {
                latest = watch.refresh();
                seen.add(latest.verdict());
            }
        }
        return seen;
    }

    private static List<State> changes(List<Verdict> seen) {
        List<State> states = new ArrayList<>();
        for (Verdict verdict : seen) {
            if (states.isEmpty() || states.get(states.size() - 1) != verdict.state()) {
                states.add(verdict.state());
            }
        }
        return states;
    }
}
