package dev.isobar.engine.window;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import dev.isobar.engine.state.State;
import dev.isobar.engine.state.Table;
import dev.isobar.engine.state.ValueOrder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One task's windows, each known by its end. A window is open, then closed, and at last released, once its results are
 * safe. The slices of a closed window never change, so its results can be made again after a crash.
 */
public final class Windows {
    private static final long NEVER = -Windowing.END_OF_TIME;
    private static final List<String> CLOSED = List.of("closed");
    private static final List<String> RELEASED = List.of("released");
    private static final List<String> FIRST = List.of("first");

    private final List<String> key;
    private final Windowing windowing;
    private final Summary summary;
    private final State state;
    private final Table cells;
    private final Table progress;
    private final NavigableMap<Long, Map<List<?>, Pane>> slices = new TreeMap<>();

    /** From the end of the oldest slice that a window needs to the window's own end. */
    private final long reach;

    // As in the table, since every row asks for them.
    private long closed;
    private long first;

    Windows(List<String> key, Windowing windowing, Summary summary, State state) {
        this.key = key;
        this.windowing = windowing;
        this.summary = summary;
        this.state = state;
        this.cells = state.table("cells");
        this.progress = state.table("windows");
        this.reach = Math.max(0, windowing.size() - windowing.slide()) + summary.history() * windowing.slide();
        this.closed = progress.number(CLOSED, NEVER);
        this.first = progress.number(FIRST, Long.MAX_VALUE);
        for (Table.Entry cell : cells.entries()) {
            List<?> entry = cell.key();
            long end = (Long) entry.get(0);
            slice(end)
                    .computeIfAbsent((List<?>) entry.get(1), id -> new Pane(state, cells, end, id))
                    .restore((List<?>) entry.get(2), cell);
        }
    }

    public long timeOf(Row row, long now) throws BadValueException {
        // The machine's clock can be set back.
        return windowing.isByEventTime() ? windowing.eventTime(row) : Math.max(now, closed());
    }

    /** Whether the first window that holds this time has closed. */
    public boolean isClosedAt(long time) {
        return windowing.sliceEnd(time) <= closed();
    }

    public void add(Row row, long time) throws BadValueException {
        long end = windowing.sliceEnd(time);
        List<?> id = State.select(row, key);
        Pane known = slices.getOrDefault(end, Map.of()).get(id);
        Pane pane = known == null ? new Pane(state, cells, end, id) : known;
        summary.add(row, pane, Math.max(1, windowing.size() / windowing.slide()));
        if (known == null && !pane.names().isEmpty()) {
            slice(end).put(id, pane);
        }
        watchedAt(time);
    }

    /** Notes that the input was flowing at this time, to any task. */
    public void watchedAt(long time) {
        long end = windowing.sliceEnd(time);
        if (end > closed && end < first) {
            first = end;
            progress.put(FIRST, List.of(end));
        }
    }

    /** Closes the windows that end at this time or before. */
    public void closeUntil(long time) {
        if (!windowing.isWholeInput() && time > closed()) {
            // Only the end of the input closes everything, whatever an earlier step has promised.
            close(windowing.sliceEnd(Math.min(time, Windowing.END_OF_TIME / 2)) - windowing.slide());
        }
    }

    public void closeAll() {
        close(Windowing.END_OF_TIME);
    }

    private void close(long end) {
        raise(CLOSED, end);
        closed = Math.max(closed, end);
    }

    public long closed() {
        return closed;
    }

    public long released() {
        return progress.number(RELEASED, NEVER);
    }

    /** Whether the input has ended, and every window is released. */
    public boolean isSpent() {
        return released() == Windowing.END_OF_TIME;
    }

    /** The first closed window after this one that has any rows. */
    public OptionalLong closedAfter(long end) {
        long following = end + windowing.slide();
        Long slice = slices.ceilingKey(following - reach);
        return slice == null || Math.max(following, slice) > closed()
                ? OptionalLong.empty()
                : OptionalLong.of(Math.max(following, slice));
    }

    /** The results of a closed window, in the order of their keys. */
    public Iterator<List<@Nullable Object>> results(long end) {
        Map<List<?>, List<Pane>> panes = new TreeMap<>(ValueOrder::compare);
        slices.subMap(end - reach, true, end, true)
                .values()
                .forEach(slice -> slice.forEach((id, pane) ->
                        panes.computeIfAbsent(id, unused -> new ArrayList<>()).add(pane)));
        List<Instant> bounds = windowing.isWholeInput()
                ? List.of()
                : List.of(Instant.ofEpochMilli(end - windowing.size()), Instant.ofEpochMilli(end));
        long whole = Math.max(0, (end - progress.number(FIRST, end)) / windowing.slide() - 1);
        return panes.entrySet().stream()
                .flatMap(entry ->
                        summary.results(new Summary.Window(entry.getKey(), bounds, end, entry.getValue(), whole)))
                .iterator();
    }

    /** Forgets the slices that only the windows up to this closed one need. */
    public void release(long end) {
        raise(RELEASED, end);
        Map<Long, Map<List<?>, Pane>> spent = slices.headMap(end - reach, true);
        spent.values().forEach(slice -> slice.values().forEach(Pane::discard));
        spent.clear();
    }

    public void releaseBefore(long end) {
        release(end - windowing.slide());
    }

    /** For the timestamp fields of its results, the least value that one of an unreleased window can have. */
    public Map<String, Long> promises() {
        Map<String, Long> promises = new HashMap<>();
        if (!windowing.isWholeInput()) {
            long next = released() + windowing.slide();
            if (summary.keepsRows() && windowing.isByEventTime()) {
                promises.put(windowing.timeField(), next - windowing.size());
            }
            if (!summary.keepsRows() || !summary.input().contains(Windowing.START)) {
                promises.put(Windowing.START, next - windowing.size());
            }
            if (!summary.keepsRows() || !summary.input().contains(Windowing.END)) {
                promises.put(Windowing.END, next);
            }
        }
        return promises;
    }

    private Map<List<?>, Pane> slice(long end) {
        return slices.computeIfAbsent(end, unused -> new HashMap<>());
    }

    private void raise(List<String> bound, long end) {
        if (end > progress.number(bound, NEVER)) {
            progress.put(bound, List.of(end));
        }
    }
}
