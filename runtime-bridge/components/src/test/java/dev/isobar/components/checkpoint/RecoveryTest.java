package dev.isobar.components.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.components.aggregate.Aggregate;
import dev.isobar.components.host.Mark;
import dev.isobar.components.host.Stamp;
import dev.isobar.components.state.Checkpoint;
import dev.isobar.components.state.State;
import dev.isobar.components.step.BadValueException;
import dev.isobar.components.step.Row;
import dev.isobar.components.window.WindowedStep;
import dev.isobar.components.window.Windowing;
import dev.isobar.components.window.Windows;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import org.junit.jupiter.api.Test;

/** The parts of a window's task together, while tuples are shuffled, lost and replayed and the task crashes. */
class RecoveryTest {
    private static final List<String> FIELDS = List.of("key", "time");
    private static final Set<Integer> LANES = Set.of(0, 1, 2);
    private static final int RECORDS = 150;
    private static final WindowedStep STEP = new WindowedStep(
            List.of("key"),
            Windowing.of(Duration.ofMillis(60))
                    .sliding(Duration.ofMillis(20))
                    .byEventTime("time", Duration.ofMillis(5)),
            new Aggregate(FIELDS).count("count"));

    private record Event(Stamp stamp, String key, long time) {}

    private final Checkpoint checkpoint = new Checkpoint();
    private State state;
    private Seen seen;
    private Windows windows;
    private EventClock clock;
    private Outflow outflow;

    private void restart() {
        state = checkpoint.restore();
        seen = new Seen(state, LANES);
        windows = STEP.windows(state);
        clock = new EventClock("time", 5, LANES, true);
        outflow = new Outflow(windows, Duration.ofSeconds(30));
    }

    private void save() {
        seen.save();
        checkpoint.save(state);
    }

    private void deliver(Event event) throws BadValueException {
        if (seen.verdict(event.stamp()) == Seen.Verdict.NEW) {
            assertThat(windows.isClosedAt(event.time())).as("late").isFalse();
            assertThat(clock.isOvertaken(event.stamp(), "file", STEP.windowing().sliceEnd(event.time())))
                    .isFalse();
            windows.add(new Row(FIELDS, List.of(event.key(), Instant.ofEpochMilli(event.time()))), event.time());
            seen.add(event.stamp(), false);
            clock.saw(event.stamp(), "file", event.time(), 0);
        }
    }

    private void mark(int lane, long floor) {
        Mark mark = new Mark(Stamp.REPEATABLE, floor, false, Map.of());
        seen.mark(lane, mark);
        clock.mark(lane, mark);
    }

    @net.jqwik.api.lifecycle.BeforeTry
    void startAfresh() {
        checkpoint.clear();
        restart();
    }

    @net.jqwik.api.Property(seed = "5", tries = 100)
    void everyWindowGetsItsExactCountAndNoRecordIsLate(@ForAll long seed) throws BadValueException {
        Random random = new Random(seed);
        List<Event> all = new ArrayList<>();
        for (int n = 0; n < RECORDS; n++) {
            for (int lane = 0; lane < LANES.size(); lane++) {
                // The lanes run through time at different speeds, and each is out of order within the lateness.
                long time = n * (2L + lane) - random.nextInt(6);
                all.add(new Event(new Stamp(lane, Stamp.REPEATABLE, n, 0), "k" + random.nextInt(4), time));
            }
        }
        List<Event> unacked = new ArrayList<>(all);
        Map<List<Long>, List<Object>> results = new HashMap<>();
        long lastAcked = 0;
        int beforeTheEnd = 0;

        for (long pulse = 1; !windows.isSpent(); pulse++) {
            List<Event> batch = new ArrayList<>();
            for (int i = 0; i < 10 && !unacked.isEmpty(); i++) {
                batch.add(unacked.get(random.nextInt(Math.min(20, unacked.size()))));
            }
            deliver(all.get(random.nextInt(Math.max(1, all.size() - unacked.size()))));
            for (Event event : batch) {
                deliver(event);
            }
            for (int lane : LANES) {
                mark(
                        lane,
                        unacked.stream()
                                .filter(event -> event.stamp().lane() == lane)
                                .mapToLong(event -> event.stamp().number())
                                .min()
                                .orElse(Mark.ENDED));
            }
            windows.closeUntil(clock.time(0));
            if (unacked.isEmpty()) {
                windows.closeAll();
            }
            List<Outflow.Result> sent = outflow.next(new PulseSpout.Pulse(pulse, lastAcked), 0);
            if (random.nextInt(15) == 0) {
                restart();
                continue;
            }
            save();
            batch.stream().filter(event -> random.nextInt(5) > 0).forEach(unacked::remove);
            List<Outflow.Result> arrived = sent.subList(0, random.nextInt(5) == 0 ? sent.size() / 2 : sent.size());
            for (Outflow.Result result : arrived) {
                List<Object> before = results.put(List.of(result.end(), result.position()), result.values());
                assertThat(before).isIn(null, result.values());
            }
            lastAcked = arrived.size() == sent.size() ? pulse : 0;
            beforeTheEnd = unacked.isEmpty() ? beforeTheEnd : results.size();
            if (random.nextInt(15) == 0) {
                restart();
            }
        }

        assertThat(results.values()).containsExactlyInAnyOrderElementsOf(bruteForce(all));
        assertThat(beforeTheEnd).isPositive();
        assertThat(checkpoint.restore().table("cells").entries()).isEmpty();
        assertThat(checkpoint.restore().table("seen").entries()).isEmpty();
    }

    private static List<List<Object>> bruteForce(List<Event> events) {
        Map<List<Object>, Long> counts = new HashMap<>();
        for (Event event : events) {
            for (long end = Math.floorDiv(event.time(), 20) * 20 + 20; end - 60 <= event.time(); end += 20) {
                counts.merge(
                        List.of(event.key(), Instant.ofEpochMilli(end - 60), Instant.ofEpochMilli(end)), 1L, Long::sum);
            }
        }
        return counts.entrySet().stream()
                .map(entry -> Stream.concat(entry.getKey().stream(), Stream.of(entry.getValue()))
                        .toList())
                .toList();
    }

    @Test
    void aReplayIsAnsweredAgainUntilItsLaneHasPassedIt() {
        restart();
        Stamp stamp = new Stamp(0, 7, 3, 0);
        seen.add(stamp, true);
        save();
        restart();

        assertThat(seen.verdict(stamp)).isEqualTo(Seen.Verdict.ANSWERED);
        assertThat(seen.verdict(new Stamp(0, 7, 3, 1))).isEqualTo(Seen.Verdict.NEW);
        seen.mark(0, new Mark(7, 4, false, Map.of()));
        assertThat(seen.verdict(stamp)).isEqualTo(Seen.Verdict.DONE);

        seen.mark(0, new Mark(8, 0, false, Map.of()));
        assertThat(seen.verdict(new Stamp(0, 8, 3, 0))).isEqualTo(Seen.Verdict.NEW);
        assertThat(state.size()).isZero();
    }

    @Test
    void resultsGoOutInPortionsThatTheBoltsAfterItClearInTime() throws BadValueException {
        restart();
        for (int n = 0; n < 5_000; n++) {
            deliver(new Event(new Stamp(0, 0, n, 0), "k" + n, 0));
        }
        windows.closeAll();
        long now = 0;
        int largest = 0;
        for (long pulse = 1; !windows.isSpent(); pulse++) {
            int sent = outflow.next(new PulseSpout.Pulse(pulse, pulse - 1), now).size();
            largest = Math.max(largest, sent);
            now += 100L * sent;
        }

        assertThat(100 * largest).isBetween(1_000, 15_000);
    }
}
