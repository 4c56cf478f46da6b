package dev.isobar.api.window;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;

/**
 * How rows are assigned to windows. Durations are in milliseconds.
 *
 * @param size the length of a window, the gap that ends a session, or the length of an interval
 * @param slices a window ends with each of them. They are a millisecond long where the rows decide the ends
 * @param timeField the field with the event time, or empty to use the time of arrival
 */
public record Windowing(Kind kind, long size, Slices slices, String timeField, long lateness) implements Serializable {
    public enum Kind {
        /** Tumbling or sliding windows. */
        FIXED,
        WHOLE_INPUT,
        /** Needs a {@link MergingSummary}. */
        SESSIONS,
        /** Needs a {@link Pairing}, and event time. */
        INTERVAL
    }

    public static final String START = "window_start";
    public static final String END = "window_end";

    /** Later than any row, and small enough that adding a duration does not overflow. */
    public static final long END_OF_TIME = 1L << 61;

    private static final Instant EARLIEST = Instant.parse("0000-01-01T00:00:00Z");
    private static final Instant LATEST = Instant.parse("+10000-01-01T00:00:00Z");

    private static final long HOUR = Duration.ofHours(1).toMillis();
    private static final long DAY = Duration.ofDays(1).toMillis();

    /** Tumbling windows, aligned to 1970-01-01 in UTC. */
    public static Windowing of(Duration size) {
        return of(Kind.FIXED, size.toMillis(), size.toMillis());
    }

    public static Windowing wholeInput() {
        return of(Kind.WHOLE_INPUT, 1, 1);
    }

    /** A key's session goes on while no row comes more than {@code gap} after the one before. */
    public static Windowing sessions(Duration gap) {
        return of(Kind.SESSIONS, gap.toMillis(), 1);
    }

    /** For a join: a row of the second input comes no earlier than its partner, and at most this long after it. */
    public static Windowing within(Duration length) {
        return of(Kind.INTERVAL, length.toMillis(), 1);
    }

    private static Windowing of(Kind kind, long size, long slide) {
        return new Windowing(kind, size, new Slices(slide, ZoneOffset.UTC), "", 0);
    }

    /** Ends a window at this interval. The size must be a multiple of {@code every}. */
    public Windowing sliding(Duration every) {
        return new Windowing(kind, size, new Slices(every.toMillis(), slices.zone()), timeField, lateness);
    }

    /** Aligns fixed windows to this zone's clock. */
    public Windowing in(ZoneId zone) {
        return new Windowing(kind, size, new Slices(slices.length(), zone.normalized()), timeField, lateness);
    }

    public Windowing byEventTime(String field, Duration wait) {
        return new Windowing(kind, size, slices, field, wait.toMillis());
    }

    public boolean isWholeInput() {
        return kind == Kind.WHOLE_INPUT;
    }

    public boolean isByEventTime() {
        return !timeField.isEmpty();
    }

    /** The fields for a window's bounds, which are added to its results. */
    public List<String> fields() {
        return kind == Kind.FIXED || kind == Kind.SESSIONS ? List.of(START, END) : List.of();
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
        return isWholeInput() ? END_OF_TIME - 1 : slices.after(time);
    }

    /** The start of the fixed window that ends with this slice. */
    public long start(long end) {
        return variesInSlices() ? slices.earlierByClock(end, size) : slices.before(end, size / slices.length());
    }

    /**
     * Whether windows differ in their number of slices, as a day has 23 to 25 hours. Several windows may then have the
     * same start. A change of the clock only makes a slice of more than an hour longer or shorter.
     */
    public boolean variesInSlices() {
        return kind == Kind.FIXED
                && !(slices.zone() instanceof ZoneOffset)
                && size % DAY == 0
                && slices.length() <= HOUR;
    }

    /** No fixed window has more slices than this. */
    public long mostSlices() {
        return (variesInSlices() ? size + DAY : size) / slices.length();
    }
}
