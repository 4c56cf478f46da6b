package dev.isobar.api.window;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * How rows are assigned to windows. Durations are in milliseconds, and windows are aligned to the Unix epoch.
 *
 * @param size 0 for a single window over the whole input
 * @param timeField the field with the event time, or empty to use the time of arrival
 */
public record Windowing(long size, long slide, String timeField, long lateness) implements Serializable {
    public static final String START = "window_start";
    public static final String END = "window_end";

    /** Later than any row, and small enough that adding a duration does not overflow. */
    public static final long END_OF_TIME = 1L << 61;

    private static final Instant EARLIEST = Instant.parse("0000-01-01T00:00:00Z");
    private static final Instant LATEST = Instant.parse("+10000-01-01T00:00:00Z");

    public static Windowing of(Duration size) {
        return new Windowing(size.toMillis(), size.toMillis(), "", 0);
    }

    public static Windowing wholeInput() {
        return new Windowing(0, 1, "", 0);
    }

    /** Starts a window at this interval. The size must be a multiple of {@code every}. */
    public Windowing sliding(Duration every) {
        return new Windowing(size, every.toMillis(), timeField, lateness);
    }

    public Windowing byEventTime(String field, Duration wait) {
        return new Windowing(size, slide, field, wait.toMillis());
    }

    public boolean isWholeInput() {
        return size == 0;
    }

    public boolean isByEventTime() {
        return !timeField.isEmpty();
    }

    /** The fields for a window's bounds, which are added to its results. */
    public List<String> fields() {
        return isWholeInput() ? List.of() : List.of(START, END);
    }

    /** Whether a time is in the years 0 to 9999, as the times of rows and timers must be. */
    public static boolean isInRange(Instant time) {
        return !time.isBefore(EARLIEST) && time.isBefore(LATEST);
    }

    public long eventTime(Row row) throws BadValueException {
        Instant time = row.get(timeField, Instant.class);
        if (time == null) {
            throw new BadValueException(timeField + ": there is no value, so the record belongs to no window");
        }
        if (!isInRange(time)) {
            throw new BadValueException(timeField + ": " + time + " is outside the years 0 to 9999");
        }
        return time.toEpochMilli();
    }

    /** The end of the slice that contains this time, which is also the end of the first window that contains it. */
    public long sliceEnd(long time) {
        return isWholeInput() ? END_OF_TIME - 1 : Math.floorDiv(time, slide) * slide + slide;
    }
}
