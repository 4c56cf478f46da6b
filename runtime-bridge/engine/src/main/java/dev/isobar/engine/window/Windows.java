package dev.isobar.engine.window;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import dev.isobar.api.window.Pane;
import dev.isobar.api.window.Slices;
import dev.isobar.api.window.Summary;
import dev.isobar.api.window.ValueOrder;
import dev.isobar.api.window.WindowedStep;
import dev.isobar.api.window.Windowing;
import dev.isobar.components.probe.StateSearch;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.state.KeyGroups;
import dev.isobar.engine.state.State;
import dev.isobar.engine.state.StateTable;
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

/** Tumbling and sliding windows, cut into slices. A window is identified by its end, which is also the position of its results. */
final class Windows extends WindowOperator {
    /**
     * The end of the first slice with input. Stored negated, because inheriting keeps the greater value and this needs the
     * lesser.
     */
    private static final List<String> FIRST = List.of("first");

    private final Windowing windowing;
    private final Slices slices;
    private final Summary summary;
    private final long mostSlices;
    private final StateTable cells;
    private final StateTable observed;

    /** By the end of their slice, and by key. */
    private final NavigableMap<Long, Map<List<?>, Cells>> panes = new TreeMap<>();

    private final KeyCounts keys = new KeyCounts();

    private long first;

    // The slice that had the last row, as most often the next has too.
    private long lastEnd;
    private @Nullable Map<List<?>, Cells> lastSlice;

    Windows(WindowedStep step, Summary summary, State state, KeyGroups groups) {
        super(step, state, groups);
        this.windowing = step.windowing();
        this.slices = windowing.slices();
        this.summary = summary;
        this.mostSlices = windowing.mostSlices();
        this.cells = state.loggedTable("cells");
        this.observed = state.table("windows");
        this.first = -observed.number(FIRST, -Long.MAX_VALUE);
        for (StateTable.Entry cell : cells.entries()) {
            List<?> entry = cell.key();
            long end = (Long) entry.get(0);
            slice(end)
                    .computeIfAbsent((List<?>) entry.get(1), id -> new Cells(cells, end, id))
                    .restore((List<?>) entry.get(2), cell);
        }
        panes.values().forEach(slice -> slice.keySet().forEach(keys::add));
    }

    @Override
    public void add(Row row, long time, RecordId record) throws BadValueException {
        long end = deadline(time);
        List<?> id = keyOf(row);
        Cells known = panesOf(end).get(id);
        Cells pane = known == null ? new Cells(cells, end, id) : known;
        summary.add(row, pane, mostSlices, record.order());
        if (known == null && !pane.names().isEmpty()) {
            slice(end).put(id, pane);
            keys.add(id);
        }
        inputSeenAt(time);
    }

    private Map<List<?>, Cells> panesOf(long end) {
        if (lastSlice == null || lastEnd != end) {
            lastEnd = end;
            lastSlice = panes.get(end);
        }
        return lastSlice == null ? Map.of() : lastSlice;
    }

    @Override
    public void inputSeenAt(long time) {
        long end = deadline(time);
        if (end < first) {
            first = end;
            observed.put(FIRST, List.of(-end));
        }
    }

    /** The start of the oldest slice that the window with this end needs. */
    private long neededFrom(long end) {
        return slices.before(windowing.start(end), summary.history());
    }

    @Override
    public OptionalLong positionAfter(long position) {
        long following = slices.after(Math.max(position, progress.released()));
        Long slice = panes.higherKey(neededFrom(following));
        return slice == null ? OptionalLong.empty() : progress.ifClosed(Math.max(following, slice));
    }

    /** In the order of their keys. */
    @Override
    public Iterator<Emission> results(long end) {
        long start = windowing.start(end);
        int history = wholeSlicesBefore(start);
        Map<List<?>, List<Pane>> byKey = new TreeMap<>(ValueOrder::compare);
        panes.subMap(slices.before(start, history), false, end, true)
                .values()
                .forEach(slice -> slice.forEach((id, pane) -> {
                    if (!progress.isReleased(pane.group(), end)) {
                        byKey.computeIfAbsent(id, unused -> new ArrayList<>()).add(pane);
                    }
                }));
        List<Instant> bounds =
                windowing.isWholeInput() ? List.of() : List.of(Instant.ofEpochMilli(start), Instant.ofEpochMilli(end));
        return byKey.entrySet().stream()
                .flatMap(entry ->
                        resultsOf(new Summary.Window(entry.getKey(), bounds, end, entry.getValue(), history), end))
                .iterator();
    }

    /** How many slices of the summary's history were observed in full. The first slice with input may be partial. */
    private int wholeSlicesBefore(long start) {
        int count = 0;
        for (long end = start; count < summary.history() && end > first; end = slices.before(end, 1)) {
            count++;
        }
        return count;
    }

    @Override
    void dropUpTo(long position) {
        Map<Long, Map<List<?>, Cells>> obsolete = panes.headMap(neededFrom(slices.after(position)), true);
        obsolete.values().forEach(slice -> slice.values().forEach(Cells::discard));
        obsolete.values().forEach(slice -> slice.keySet().forEach(keys::remove));
        obsolete.clear();
        lastSlice = null;
    }

    @Override
    public Map<String, Long> watermarks() {
        return watermarksOfFixedWindows();
    }

    @Override
    public long held() {
        return panes.tailMap(windowing.start(slices.after(closed())), false).values().stream()
                .mapToLong(Map::size)
                .sum();
    }

    @Override
    public long keyCount() {
        return keys.distinct();
    }

    /** A sliding window counts once for each of its slices that has rows. */
    @Override
    public long openWindows() {
        return held();
    }

    @Override
    public String holderOf(long time) {
        return (mostSlices > 1 ? "each window that has " : "") + nameOf(windowing.sliceEnd(time));
    }

    @Override
    public void find(StateSearch search) {
        for (List<?> key : keys.matching(search)) {
            panes.forEach((end, slice) -> {
                Cells pane = slice.get(key);
                if (pane != null) {
                    show(
                            new Summary.Window(key, boundsOfSlice(end), end, List.of(pane), 0),
                            pane,
                            nameOf(end) + (end <= closed() ? " (closed)" : ""),
                            search);
                }
            });
        }
    }

    private Map<List<?>, Cells> slice(long end) {
        return panes.computeIfAbsent(end, unused -> new HashMap<>());
    }
}
