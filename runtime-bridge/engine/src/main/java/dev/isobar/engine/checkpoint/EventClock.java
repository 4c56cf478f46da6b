package dev.isobar.engine.checkpoint;

import static java.util.Objects.requireNonNull;

import dev.isobar.engine.host.Mark;
import dev.isobar.engine.host.Stamp;
import java.time.Duration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The event time before which no more records are expected. Only a record that its lane's floor has passed moves the
 * clock: all that the lane read before it has then arrived, by whatever route and however often it was replayed.
 */
final class EventClock {
    static final long UNKNOWN = Long.MIN_VALUE;

    /** An endless input that brings nothing for this long, while others do, no longer holds the clock back. */
    static final long SILENCE_MILLIS = 60_000;

    /** An endless input has this long to show its other parts, such as the other partitions of a topic. */
    static final long MUSTER_MILLIS = 5_000;

    /** A time that is further ahead is taken for a mistake, and must not make all other records late. */
    private static final long MAX_AHEAD_MILLIS = Duration.ofDays(1).toMillis();

    /** The most silence that one pause can add, so that an outage of all inputs is no silence of one. */
    private static final long MAX_PAUSE_MILLIS = 10_000;

    /** One file or partition of a lane. */
    private static final class Track {
        /** By number, each record that is later than all before it. */
        private final NavigableMap<Long, Long> rising = new TreeMap<>();

        private long passed = UNKNOWN;
        private long heardAt;

        // The highest number that was added, and the latest time. Most records come after it.
        private long highest = Long.MIN_VALUE;
        private long latest = UNKNOWN;

        long latestBefore(long number) {
            if (number > highest) {
                return latest;
            }
            Map.Entry<Long, Long> before = rising.lowerEntry(number);
            return before == null ? passed : Math.max(passed, before.getValue());
        }

        void add(long number, long time) {
            if (time > latestBefore(number)) {
                rising.merge(number, time, Math::max);
                if (number < highest) {
                    Iterator<Long> later =
                            rising.tailMap(number, false).values().iterator();
                    while (later.hasNext() && later.next() <= time) {
                        later.remove();
                    }
                }
                highest = Math.max(highest, number);
                latest = Math.max(latest, time);
            }
        }

        void pass(long floor) {
            passed = latestBefore(floor);
            rising.headMap(floor).clear();
        }
    }

    private static final class Lane {
        private final Map<String, Track> tracks = new HashMap<>();
        private @Nullable Mark mark;
        private long busyAtMark;

        /** For how long it has been in good health while records came. Silence is measured on this. */
        private long listened;

        private long heardAt;
    }

    private final String field;
    private final long lateness;
    private final boolean trustsPromises;
    private final Map<Integer, Lane> lanes = new HashMap<>();

    /** Records with no stamp, by the task that sent them. */
    private final Map<Integer, Track> unstamped = new HashMap<>();

    /** For how long records have been coming. */
    private long busy;

    private long firstRecordAt = UNKNOWN;
    private long lastRecordAt;

    EventClock(String field, long lateness, Set<Integer> laneTasks, boolean trustsPromises) {
        this.field = field;
        this.lateness = lateness;
        this.trustsPromises = trustsPromises;
        laneTasks.forEach(task -> lanes.put(task, new Lane()));
    }

    void saw(Stamp stamp, String source, long time, long now) {
        tick(now);
        Lane lane = requireNonNull(lanes.get(stamp.lane()));
        if (time - now <= MAX_AHEAD_MILLIS && isOfThisLife(lane, stamp)) {
            Track track = lane.tracks.computeIfAbsent(source, unused -> new Track());
            track.add(stamp.number(), time);
            track.heardAt = lane.listened;
            lane.heardAt = lane.listened;
        }
    }

    void sawUnstamped(int sender, long time, long now) {
        tick(now);
        if (time - now <= MAX_AHEAD_MILLIS) {
            Track track = unstamped.computeIfAbsent(sender, unused -> new Track());
            track.passed = Math.max(track.passed, time);
            track.heardAt = busy;
        }
    }

    /** Whether the record's own source had gone past this window's end before it. That holds however soon windows close. */
    boolean isOvertaken(Stamp stamp, String source, long windowEnd) {
        Lane lane = requireNonNull(lanes.get(stamp.lane()));
        Track track = lane.tracks.get(source);
        return track != null
                && promise(lane) == null
                && isOfThisLife(lane, stamp)
                && track.latestBefore(stamp.number()) >= windowEnd + lateness;
    }

    void mark(int task, Mark mark) {
        Lane lane = requireNonNull(lanes.get(task));
        if (lane.mark != null && lane.mark.life() != mark.life()) {
            // It reads again from wherever it had last committed.
            lane.tracks.clear();
            lane.heardAt = lane.listened;
            firstRecordAt = UNKNOWN;
        }
        if (!mark.stuck()) {
            lane.listened += Math.min(busy - lane.busyAtMark, MAX_PAUSE_MILLIS);
        }
        lane.busyAtMark = busy;
        lane.mark = mark;
        lane.tracks.values().forEach(track -> track.pass(mark.floor()));
        if (mark.life() != Stamp.REPEATABLE) {
            lane.tracks
                    .values()
                    .removeIf(track -> track.rising.isEmpty() && lane.listened - track.heardAt >= SILENCE_MILLIS);
        }
    }

    long time(long now) {
        boolean mustered = firstRecordAt != UNKNOWN && now - firstRecordAt >= MUSTER_MILLIS;
        unstamped.values().removeIf(track -> busy - track.heardAt >= SILENCE_MILLIS);
        return LongStream.concat(
                        lanes.values().stream().flatMapToLong(lane -> times(lane, mustered)),
                        unstamped.values().stream().mapToLong(track -> mustered ? time(track) : UNKNOWN))
                .min()
                .orElse(UNKNOWN);
    }

    /** Whether a source that is sure to end has not yet done so. */
    boolean awaitsFiniteInput() {
        return lanes.values().stream()
                .map(lane -> lane.mark)
                .anyMatch(mark -> mark != null && mark.life() == Stamp.REPEATABLE && mark.floor() != Mark.ENDED);
    }

    /** None for a lane that holds nothing back. */
    private LongStream times(Lane lane, boolean mustered) {
        Mark mark = lane.mark;
        Long promise = promise(lane);
        if (mark == null) {
            return LongStream.of(UNKNOWN);
        }
        if (promise != null) {
            return LongStream.of(promise);
        }
        boolean endless = mark.life() != Stamp.REPEATABLE;
        if (mark.floor() == Mark.ENDED
                || (endless && lane.tracks.isEmpty() && lane.listened - lane.heardAt >= SILENCE_MILLIS)) {
            return LongStream.empty();
        }
        return lane.tracks.isEmpty() || (endless && !mustered)
                ? LongStream.of(UNKNOWN)
                : lane.tracks.values().stream().mapToLong(this::time);
    }

    private long time(Track track) {
        return track.passed == UNKNOWN ? UNKNOWN : track.passed - lateness;
    }

    private @Nullable Long promise(Lane lane) {
        return lane.mark == null || !trustsPromises
                ? null
                : lane.mark.promises().get(field);
    }

    private static boolean isOfThisLife(Lane lane, Stamp stamp) {
        return lane.mark == null ? stamp.life() == Stamp.REPEATABLE : lane.mark.life() == stamp.life();
    }

    private void tick(long now) {
        if (firstRecordAt == UNKNOWN) {
            firstRecordAt = now;
        } else {
            busy += Math.max(0, Math.min(now - lastRecordAt, MAX_PAUSE_MILLIS));
        }
        lastRecordAt = now;
    }
}
