package dev.isobar.engine.checkpoint;

import dev.isobar.api.window.Windowing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The progress of event time in one split. A record's time counts only when two things hold:
 *
 * <ul>
 *   <li>The next record confirms it, so that a single record from the future does not move the watermark.
 *   <li>The acked prefix has passed both records, so that everything read before them has arrived.
 * </ul>
 */
final class SplitTime {
    static final long UNKNOWN = Long.MIN_VALUE;

    /** Beyond this many steps, each new step replaces the last. That only delays the watermark. */
    private static final int MAX_STEPS = 500;

    /** The positions past the acked prefix at which the confirmed time rises, each with that time. */
    private final NavigableMap<Long, Long> steps = new TreeMap<>();

    private final Windowing windowing;
    private long ackedTime = UNKNOWN;

    // The position of the split's newest record, whose time is not confirmed yet.
    private long lastPosition = Long.MIN_VALUE;
    private long lastTime = UNKNOWN;

    private long latest = UNKNOWN;

    // The time that ends the slice of the latest, and the latest that it was worked out for.
    private long sliceEnd;
    private long sliceOf = UNKNOWN;

    private boolean changed;

    SplitTime(Windowing windowing) {
        this.windowing = windowing;
    }

    /** The latest time among the acked records. */
    long ackedTime() {
        return ackedTime;
    }

    /** The latest confirmed time, acked or not. */
    long latest() {
        return latest;
    }

    long lastPosition() {
        return lastPosition;
    }

    long lastTime() {
        return lastTime;
    }

    boolean hasUnacked() {
        return !steps.isEmpty();
    }

    /** Whether the records before this position had reached this time. */
    boolean hadReached(long position, long time) {
        if (position > lastPosition || latest < time) {
            return latest >= time;
        }
        Map.Entry<Long, Long> before = steps.lowerEntry(position);
        return ackedTime >= time || (before != null && before.getValue() >= time);
    }

    void observe(long position, long time) {
        if (position != lastPosition && lastTime != UNKNOWN) {
            confirm(Math.max(position, lastPosition), Math.min(time, lastTime));
        }
        if (position > lastPosition || (position == lastPosition && time > lastTime)) {
            lastPosition = position;
            lastTime = time;
            changed = true;
        }
    }

    /** Adds a step, unless its time is in the same slice as the latest and so would close no further window. */
    private void confirm(long position, long time) {
        if (latest == UNKNOWN || (time > latest && time - windowing.lateness() >= endOfLatestSlice())) {
            if (steps.size() >= MAX_STEPS) {
                steps.pollLastEntry();
            }
            steps.put(position, time);
            latest = time;
            changed = true;
        }
    }

    private long endOfLatestSlice() {
        if (sliceOf != latest) {
            sliceOf = latest;
            sliceEnd = windowing.sliceEnd(latest - windowing.lateness());
        }
        return sliceEnd;
    }

    void advance(long ackedPrefix) {
        Map.Entry<Long, Long> before = steps.lowerEntry(ackedPrefix);
        if (before != null) {
            raise(before.getValue());
            steps.headMap(ackedPrefix).clear();
            changed = true;
        }
    }

    /** Advances to a time that the split's acked records are known to have reached. */
    void raise(long time) {
        if (time > ackedTime) {
            ackedTime = time;
            latest = Math.max(latest, time);
            changed = true;
        }
    }

    /** What to checkpoint, if anything has changed since the last call. */
    Optional<List<Long>> takeChange() {
        if (!changed) {
            return Optional.empty();
        }
        changed = false;
        List<Long> stored = new ArrayList<>(List.of(ackedTime, lastPosition, lastTime));
        steps.forEach((position, time) -> Collections.addAll(stored, position, time));
        return Optional.of(stored);
    }

    /** Merges in a checkpoint entry of this task, or of a task that it inherits from. */
    void restore(List<?> stored) {
        raise((Long) stored.get(0));
        for (int i = 3; i < stored.size(); i += 2) {
            steps.merge((Long) stored.get(i), (Long) stored.get(i + 1), Math::max);
        }
        long highest = UNKNOWN;
        for (Iterator<Long> times = steps.values().iterator(); times.hasNext(); ) {
            long time = times.next();
            if (time <= highest) {
                times.remove();
            }
            highest = Math.max(highest, time);
        }
        latest = Math.max(latest, highest);
        if ((Long) stored.get(1) > lastPosition) {
            lastPosition = (Long) stored.get(1);
            lastTime = (Long) stored.get(2);
        }
        changed = true;
    }
}
