package dev.isobar.engine.checkpoint;

import static dev.isobar.engine.host.ProgressMark.Activity.BEHIND;
import static dev.isobar.engine.host.ProgressMark.Activity.FLOWING;
import static dev.isobar.engine.host.ProgressMark.Activity.QUIET;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Origin;
import dev.isobar.api.Source;
import dev.isobar.api.Task;
import dev.isobar.api.window.Windowing;
import dev.isobar.components.probe.protocol.SplitKind;
import dev.isobar.components.probe.protocol.TaskProgress;
import dev.isobar.engine.host.ProgressMark;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.host.SourceSpout;
import dev.isobar.engine.host.Streams;
import dev.isobar.engine.state.State;
import dev.isobar.engine.testing.Contexts;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.storm.daemon.Acker;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.tuple.TupleImpl;
import org.junit.jupiter.api.Test;

/** One source with the splits 1 and 2, and a lateness of 10 ms. */
class WatermarkTest {
    private static final Windowing WINDOWING =
            Windowing.of(Duration.ofMillis(1)).byEventTime("time", Duration.ofMillis(10));
    private static final long HOUR = Duration.ofHours(1).toMillis();

    private final TopologyContext context = context();
    private final State state = new State();
    private Upstream upstream = new Upstream(context);
    private Watermark watermark = new Watermark(WINDOWING, "time", upstream, state, context);
    private long now = 1_000 * HOUR;
    private long position;

    private record Nothing(List<String> fields, Positions positions) implements Source {
        @Override
        public Records open(Task task, Start start) {
            throw new UnsupportedOperationException();
        }
    }

    private static TopologyContext context() {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("in", new SourceSpout(new Nothing(List.of(), Source.Positions.SPLITS)));
        builder.setBolt("window", new SinkBolt(task -> rows -> List.of())).allGrouping("in", Streams.MARKS);
        return Contexts.of(
                builder.createTopology(),
                List.of("in", "window", Acker.ACKER_COMPONENT_ID),
                "window",
                "run-1-1",
                Map.of());
    }

    private RecordId next(long split) {
        return new RecordId(new Origin("in", position), split, position++, 0, null);
    }

    private void see(long split, long... times) {
        for (long time : times) {
            watermark.observe(next(split), 0, time, now);
        }
    }

    /** All that has been seen is acked. */
    private long mark(ProgressMark.Activity first, ProgressMark.Activity second) {
        return mark(new ProgressMark(
                List.of(new ProgressMark.Split(1, position, first), new ProgressMark.Split(2, position, second)),
                Map.of()));
    }

    private long mark(ProgressMark mark) {
        List<Object> values = new ProgressMark.Sender(Contexts.of(
                        context.getRawTopology(),
                        List.of("in", "window", Acker.ACKER_COMPONENT_ID),
                        "in",
                        "run-1-1",
                        Map.of()))
                .due(now, () -> mark)
                .orElseThrow();
        watermark.advance(
                upstream.take(new TupleImpl(context, values, "in", 0, Streams.MARKS))
                        .orElseThrow(),
                now);
        return watermark.time(now);
    }

    private long afterQuiet(long millis) {
        mark(QUIET, QUIET);
        now += millis;
        return mark(QUIET, QUIET);
    }

    private long afterOnlyTheFirstHasBroughtRecords(int seconds, ProgressMark.Activity second) {
        for (int i = 0; i < seconds; i++) {
            now += 1_000;
            see(1, 500);
            mark(FLOWING, second);
        }
        return watermark.time(now);
    }

    @Test
    void aRedrivenRecordNeitherMovesItNorHoldsItBack() {
        see(1, 500, 501);
        see(2, 600, 601);
        long before = mark(FLOWING, FLOWING);
        long redriven = SplitKind.REDRIVE.split(7);

        see(redriven, 9_000, 9_001, 3);
        assertThat(watermark.hadPassed(next(redriven), 100)).isFalse();
        assertThat(mark(FLOWING, FLOWING)).isEqualTo(before).isEqualTo(490);

        see(1, 700, 701);
        assertThat(mark(FLOWING, FLOWING)).isEqualTo(590);
    }

    @Test
    void theSlowestSplitSetsItOnceItsRecordsAreAcked() {
        mark(BEHIND, BEHIND);
        see(1, 500, 501);
        see(2, 200, 201);

        assertThat(watermark.time(now + 60_000)).isEqualTo(SplitTime.UNKNOWN);
        assertThat(mark(FLOWING, FLOWING)).isEqualTo(190);
    }

    @Test
    void aSplitThatIsBehindHoldsItForAsLongAsThatLastsAndAnIdleOneForAMinute() {
        see(2, 100, 100);

        assertThat(afterOnlyTheFirstHasBroughtRecords(300, BEHIND)).isEqualTo(90);
        assertThat(afterOnlyTheFirstHasBroughtRecords(50, QUIET)).isEqualTo(90);
        assertThat(afterOnlyTheFirstHasBroughtRecords(15, QUIET)).isEqualTo(490);
    }

    @Test
    void anEmptyPartitionHoldsItOnlyForAMoment() {
        see(1, 500, 500);

        assertThat(afterQuiet(1_000)).isEqualTo(SplitTime.UNKNOWN);
        assertThat(afterQuiet(Watermark.EMPTY_MILLIS)).isEqualTo(490);
    }

    @Test
    void aPauseOfAllSplitsMakesNoneIdle() {
        see(1, 100, 100);
        see(2, 100, 100);
        IntStream.range(0, 1_000).forEach(pause -> afterQuiet(5_000));
        see(1, 900, 900);

        assertThat(mark(QUIET, QUIET)).isEqualTo(90);
    }

    @Test
    void oneRecordFarAheadOfItsNeighboursMakesNoOtherLate() {
        see(2, 20 * HOUR, 20 * HOUR);
        see(1, 100, 9 * HOUR);
        assertThat(mark(FLOWING, FLOWING)).isEqualTo(90);
        assertThat(watermark.hadPassed(next(1), 200)).isFalse();

        see(1, 200, 9 * HOUR, 300, 301);
        assertThat(afterQuiet(Watermark.QUIET_MILLIS)).isEqualTo(291);
    }

    @Test
    void recordsFromTheFutureMoveNothingEvenWhenTheyAreTheLast() {
        long present = now;
        see(1, present, present, present + 9 * HOUR, present + 9 * HOUR);
        see(2, present, present, present + 9 * HOUR);

        assertThat(afterQuiet(30_000)).isEqualTo(present - 10);
    }

    @Test
    void aSplitsLastRecordIsBelievedOnceTheSplitIsQuiet() {
        see(1, 100, 700);
        see(2, 100, 800);

        assertThat(afterQuiet(500)).isEqualTo(90);
        assertThat(afterQuiet(Watermark.QUIET_MILLIS)).isEqualTo(690);
    }

    @Test
    void aRecordIsPassedOnlyByWhatItsOwnSplitHadBeforeIt() {
        RecordId delayed = next(1);
        see(1, 110, 111);
        RecordId after = next(1);

        assertThat(watermark.hadPassed(after, 100)).isTrue();
        assertThat(watermark.hadPassed(after, 101)).isFalse();
        assertThat(watermark.hadPassed(next(2), 100)).isFalse();
        assertThat(watermark.hadPassed(delayed, 100)).isFalse();
    }

    @Test
    void aRestartForgetsNoTime() {
        see(1, 500, 501);
        see(2, 200, 201);
        watermark.save(now);
        upstream = new Upstream(context);
        watermark = new Watermark(
                WINDOWING, "time", upstream, State.of(state.takeChanges().written()), context);

        assertThat(mark(FLOWING, FLOWING)).isEqualTo(190);
    }

    @Test
    void anUpstreamWindowsWatermarkIsTakenAtOnce() {
        assertThat(mark(new ProgressMark(
                        List.of(new ProgressMark.Split(1, 0, QUIET)), Map.of("time", 600L, "other", 5L))))
                .isEqualTo(600);
    }

    @Test
    void theSplitThatHoldsItIsNamedAndTimedOnlyWhileItIsStuck() {
        see(1, 500, 501);
        see(2, 200, 201);
        mark(FLOWING, QUIET);
        assertThat(watermark.hold(now)).hasValue(new TaskProgress.Hold("in", 2, 0));
        assertThat(watermark.hold(now + 9_000)).as("quiet").hasValue(new TaskProgress.Hold("in", 2, 0));

        mark(FLOWING, BEHIND);
        assertThat(watermark.hold(now)).hasValue(new TaskProgress.Hold("in", 2, 0));
        now += 9_000;
        assertThat(watermark.hold(now)).hasValue(new TaskProgress.Hold("in", 2, 9_000));

        see(2, 201);
        mark(FLOWING, BEHIND);
        assertThat(watermark.hold(now)).as("catching up").hasValue(new TaskProgress.Hold("in", 2, 0));

        see(2, 500, 501);
        mark(FLOWING, FLOWING);
        assertThat(watermark.hold(now)).isEmpty();
    }

    @Test
    void anInputThatHasSentNoMarkHoldsItOnceThereAreRecords() {
        assertThat(watermark.hold(now)).isEmpty();

        see(1, 500, 501);
        assertThat(watermark.hold(now)).hasValue(new TaskProgress.Hold("in", 0, 0));
    }
}
