package dev.isobar.api.window;

import java.io.Serializable;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;

/**
 * Cuts time into slices by a zone's clock. Times are in epoch milliseconds.
 *
 * <p>A boundary lies wherever the clock shows a multiple of the length, counted from midnight on 1970-01-01. Where the
 * clock is changed:
 *
 * <ul>
 *   <li>The boundaries that it skips become one, at the change.
 *   <li>Where it goes back by a whole slice or more, it passes each boundary twice, and both count.
 *   <li>Where it goes back by less, only the first pass counts, and that slice is longer.
 * </ul>
 */
public record Slices(long length, ZoneId zone) implements Serializable {
    /** The first boundary after this time, which is the end of the slice that contains it. */
    public long after(long time) {
        if (zone instanceof ZoneOffset) {
            return multipleAfter(time, offsetAt(time));
        }
        long end = multipleAfter(Math.max(time, evenSince(time) - 1), offsetAt(time));
        ZoneOffsetTransition change = zone.getRules().nextTransition(Instant.ofEpochMilli(time));
        if (change == null || end < millis(change)) {
            return end;
        }
        if (change.isGap() && end <= millis(change) + shift(change)) {
            return millis(change);
        }
        long resumed = multipleAfter(evenSince(millis(change)) - 1, offsetAt(millis(change)));
        return resumed == millis(change) ? resumed : after(millis(change));
    }

    /** The last boundary at or before this time. */
    public long upTo(long time) {
        long boundary = Long.MAX_VALUE;
        for (long from = time - length; boundary > time; from -= length) {
            boundary = after(from);
        }
        for (long next = after(boundary); next <= time; next = after(next)) {
            boundary = next;
        }
        return boundary;
    }

    /** The boundary that is {@code count} slices before this one. */
    public long before(long boundary, long count) {
        long reached = boundary;
        for (long left = count; left > 0; ) {
            long even = Math.min(left, (reached - evenSince(reached)) / length);
            reached = even > 0 ? reached - even * length : upTo(reached - 1);
            left -= Math.max(1, even);
        }
        return reached;
    }

    /**
     * The boundary at which the clock first showed this much less than it does at {@code boundary}. While the clock repeats
     * an hour, it counts as standing at that hour's end, so that a later boundary never gives an earlier result.
     *
     * @param span a multiple of the length
     */
    long earlierByClock(long boundary, long span) {
        long shown = boundary + offsetAt(boundary - 1);
        ZoneOffsetTransition change = zone.getRules().previousTransition(Instant.ofEpochMilli(boundary));
        if (change != null) {
            shown = Math.max(shown, millis(change) + offsetAt(millis(change) - 1));
        }
        Instant wanted = Instant.ofEpochMilli(multipleAfter(shown - 1, 0) - span);
        LocalDateTime local = LocalDateTime.ofInstant(wanted, ZoneOffset.UTC);
        ZoneOffsetTransition around = zone.getRules().getTransition(local);
        return around != null && around.isGap()
                ? millis(around)
                : local.atZone(zone).toInstant().toEpochMilli();
    }

    /** The time since which the clock has run evenly, with a boundary at each multiple, as of {@code time}. */
    private long evenSince(long time) {
        ZoneOffsetTransition change = zone.getRules().previousTransition(Instant.ofEpochMilli(time + 1));
        if (change == null) {
            return Long.MIN_VALUE / 2;
        }
        return millis(change) + (change.isOverlap() && shift(change) < length ? shift(change) : 0);
    }

    private long multipleAfter(long time, long offset) {
        return time - Math.floorMod(time + offset, length) + length;
    }

    private long offsetAt(long time) {
        ZoneOffset offset =
                zone instanceof ZoneOffset fixed ? fixed : zone.getRules().getOffset(Instant.ofEpochMilli(time));
        return offset.getTotalSeconds() * 1_000L;
    }

    private static long millis(ZoneOffsetTransition change) {
        return change.getInstant().toEpochMilli();
    }

    private static long shift(ZoneOffsetTransition change) {
        return change.getDuration().abs().toMillis();
    }
}
