package dev.isobar.engine.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.engine.host.Mark;
import dev.isobar.engine.host.Stamp;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EventClockTest {
    private static final long LIFE = 9;

    private final EventClock clock = new EventClock("time", 10, Set.of(1, 2), true);
    private long now = 1_000_000;
    private long number;

    @org.junit.jupiter.api.BeforeEach
    void startLanes() {
        mark(1, false);
        mark(2, false);
    }

    private Stamp see(int lane, String source, long time) {
        Stamp stamp = new Stamp(lane, LIFE, number++, 0);
        clock.saw(stamp, source, time, now);
        return stamp;
    }

    private void mark(int lane, boolean stuck) {
        clock.mark(lane, new Mark(LIFE, number, stuck, Map.of()));
    }

    private long timeOnceAcked() {
        now += EventClock.MUSTER_MILLIS;
        mark(1, false);
        mark(2, false);
        return clock.time(now);
    }

    /** Lane 1 brings a record each second, while lane 2 does what it is told. */
    private void onlyTheFirstBringsRecords(int seconds, Runnable second) {
        for (int i = 0; i < seconds; i++) {
            now += 1_000;
            see(1, "a", 500);
            mark(1, false);
            second.run();
        }
    }

    @Test
    void theSlowestPartitionSetsTheTimeOnceItsRecordsAreAcked() {
        see(1, "a", 500);
        see(1, "b", 200);
        see(2, "c", 300);
        assertThat(clock.time(now + 60_000)).isEqualTo(EventClock.UNKNOWN);
        assertThat(timeOnceAcked()).isEqualTo(190);
    }

    @Test
    void anEndlessInputHasAMomentToShowItsOtherPartitions() {
        see(1, "a", 500);
        see(2, "c", 500);
        mark(1, false);
        mark(2, false);
        assertThat(clock.time(now + 1_000)).isEqualTo(EventClock.UNKNOWN);
    }

    @Test
    void anIdleInputHoldsTheClockForAMinute() {
        see(2, "c", 100);
        onlyTheFirstBringsRecords(50, () -> mark(2, false));
        assertThat(clock.time(now)).isEqualTo(90);
        onlyTheFirstBringsRecords(15, () -> mark(2, false));
        assertThat(clock.time(now)).isEqualTo(490);
    }

    @Test
    void anInputThatIsStuckOrDownHoldsItForAsLongAsThatLasts() {
        see(2, "c", 100);
        onlyTheFirstBringsRecords(300, () -> mark(2, true));
        onlyTheFirstBringsRecords(300, () -> {});
        assertThat(timeOnceAcked()).isEqualTo(90);
    }

    @Test
    void aFiniteInputIsAwaitedUntilItEndsAndAnEndlessOneNever() {
        assertThat(clock.awaitsFiniteInput()).isFalse();
        clock.mark(2, new Mark(Stamp.REPEATABLE, 7, false, Map.of()));
        assertThat(clock.awaitsFiniteInput()).isTrue();
        clock.mark(2, new Mark(Stamp.REPEATABLE, Mark.ENDED, false, Map.of()));
        assertThat(clock.awaitsFiniteInput()).isFalse();
    }

    @Test
    void anOutageOfAllInputsMakesNoneIdle() {
        see(1, "a", 100);
        see(2, "c", 100);
        IntStream.range(0, 1_000).forEach(pause -> timeOnceAcked());
        see(1, "a", 900);
        assertThat(timeOnceAcked()).isEqualTo(90);
    }

    @Test
    void oneTimeFarInTheFutureDoesNotMoveIt() {
        see(1, "a", 100);
        see(1, "a", now + Duration.ofDays(365).toMillis());
        see(2, "c", 200);
        assertThat(timeOnceAcked()).isEqualTo(90);
    }

    @Test
    void aRecordIsOvertakenOnlyByWhatItsOwnSourceReadBeforeIt() {
        Stamp delayed = new Stamp(1, LIFE, number++, 0);
        see(1, "a", 110);
        Stamp after = new Stamp(1, LIFE, number++, 0);

        assertThat(clock.isOvertaken(after, "a", 100)).isTrue();
        assertThat(clock.isOvertaken(after, "a", 101)).isFalse();
        assertThat(clock.isOvertaken(after, "b", 100)).isFalse();
        assertThat(clock.isOvertaken(delayed, "a", 100)).isFalse();
    }

    @Test
    void anEarlierWindowsPromiseIsTakenAtOnce() {
        clock.mark(1, new Mark(1, 0, false, Map.of("time", 700L)));
        clock.mark(2, new Mark(1, 0, false, Map.of("time", 600L, "other", 5L)));
        assertThat(clock.time(now)).isEqualTo(600);
    }
}
