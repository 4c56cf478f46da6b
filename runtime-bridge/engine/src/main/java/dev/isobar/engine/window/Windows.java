package dev.isobar.engine.window;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import dev.isobar.api.Step;
import dev.isobar.api.window.Pane;
import dev.isobar.api.window.Summary;
import dev.isobar.api.window.ValueOrder;
import dev.isobar.api.window.WindowedStep;
import dev.isobar.api.window.Windowing;
import dev.isobar.engine.host.ProgressMark;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.state.Hashes;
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
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One task's windows. A window is identified by its end, which is also the position of its results. It is first open, then
 * closed by the watermark, then released once its results are acked. A closed window's slices never change, so its results
 * can be computed again after a crash.
 */
public final class Windows implements TimedOperator {
    private static final List<String> CLOSED = List.of("closed");

    /**
     * The end of the first slice with input. Stored negated, because inheriting keeps the greater value and this needs the
     * lesser.
     */
    private static final List<String> FIRST = List.of("first");

    private final List<String> key;
    private final Windowing windowing;
    private final Summary summary;
    private final StateTable cells;
    private final StateTable progress;
    private final ReleasedWindows released;
    private final NavigableMap<Long, Map<List<?>, Cells>> slices = new TreeMap<>();

    /** The time from the end of the oldest slice that a window needs to the window's own end. */
    private final long lookback;

    // This and {@code first} are cached from the progress table, because every row reads them.
    private long closed;
    private long first;

    public Windows(WindowedStep step, State state, KeyGroups groups) {
        this.key = step.key();
        this.windowing = step.windowing();
        this.summary = step.summary();
        this.cells = state.table("cells");
        this.progress = state.table("windows");
        this.released = new ReleasedWindows(state, groups);
        this.lookback = Math.max(0, windowing.size() - windowing.slide()) + summary.history() * windowing.slide();
        this.closed = progress.number(CLOSED, ReleasedWindows.NONE);
        this.first = -progress.number(FIRST, -Long.MAX_VALUE);
        for (StateTable.Entry cell : cells.entries()) {
            List<?> entry = cell.key();
            long end = (Long) entry.get(0);
            slice(end)
                    .computeIfAbsent((List<?>) entry.get(1), id -> new Cells(cells, end, id))
                    .restore((List<?>) entry.get(2), cell);
        }
    }

    @Override
    public Windowing windowing() {
        return windowing;
    }

    @Override
    public long timeOf(Row row, long now) throws BadValueException {
        // The machine's clock can be set back.
        return windowing.isByEventTime() ? windowing.eventTime(row) : Math.max(now, closed);
    }

    /** The end of the first window that contains this time. */
    @Override
    public long deadline(long time) {
        return windowing.sliceEnd(time);
    }

    @Override
    public long closed() {
        return closed;
    }

    @Override
    public Optional<List<@Nullable Object>> late(Row row) {
        return Optional.of(summary.late(row));
    }

    @Override
    public void add(Row row, long time, RecordId record) throws BadValueException {
        long end = windowing.sliceEnd(time);
        List<?> id = row.selectKey(key);
        Cells known = slices.getOrDefault(end, Map.of()).get(id);
        Cells pane = known == null ? new Cells(cells, end, id) : known;
        summary.add(row, pane, Math.max(1, windowing.size() / windowing.slide()), record.order());
        if (known == null && !pane.names().isEmpty()) {
            slice(end).put(id, pane);
        }
        inputSeenAt(time);
    }

    @Override
    public void inputSeenAt(long time) {
        long end = windowing.sliceEnd(time);
        if (end < first) {
            first = end;
            progress.put(FIRST, List.of(-end));
        }
    }

    @Override
    public void closeUntil(long watermark, long now) {
        if (!windowing.isWholeInput() && watermark > closed) {
            // Capped, so that only the end of the input closes everything, whatever watermark an upstream step sends.
            close(lastEndUpTo(Math.min(watermark, Windowing.END_OF_TIME / 2)));
        }
    }

    private long lastEndUpTo(long time) {
        return Math.floorDiv(time, windowing.slide()) * windowing.slide();
    }

    @Override
    public void closeAll(long now) {
        close(Windowing.END_OF_TIME);
    }

    private void close(long end) {
        if (end > closed) {
            closed = end;
            progress.put(CLOSED, List.of(end));
        }
    }

    @Override
    public OptionalLong positionAfter(long position) {
        long following = lastEndUpTo(Math.max(position, released.ofAll())) + windowing.slide();
        Long slice = slices.ceilingKey(following - lookback);
        return slice == null || Math.max(following, slice) > closed
                ? OptionalLong.empty()
                : OptionalLong.of(Math.max(following, slice));
    }

    /** In the order of their keys. */
    @Override
    public Iterator<Emission> results(long end) {
        Map<List<?>, List<Pane>> panes = new TreeMap<>(ValueOrder::compare);
        slices.subMap(end - lookback, true, end, true)
                .values()
                .forEach(slice -> slice.forEach((id, pane) -> {
                    if (released.of(pane.group()) < end) {
                        panes.computeIfAbsent(id, unused -> new ArrayList<>()).add(pane);
                    }
                }));
        List<Instant> bounds = windowing.isWholeInput()
                ? List.of()
                : List.of(Instant.ofEpochMilli(end - windowing.size()), Instant.ofEpochMilli(end));
        long whole = Math.max(0, (end - Math.min(first, end)) / windowing.slide() - 1);
        return panes.entrySet().stream()
                .flatMap(entry -> resultsOf(new Summary.Window(entry.getKey(), bounds, end, entry.getValue(), whole)))
                .iterator();
    }

    /**
     * After a rollback, kept rows may come in another order, so their fingerprint is of their values. Sums may round
     * differently, so theirs is of their key and index.
     */
    private Stream<Emission> resultsOf(Summary.Window window) {
        long keyHash = Hashes.of(window.key());
        AtomicInteger count = new AtomicInteger();
        return summary.results(window).map(values -> {
            long branch = Hashes.combine(keyHash, count.getAndIncrement());
            long fingerprint = Hashes.combine(summary.keepsRows() ? Hashes.of(values) : branch, window.end());
            return new Emission(
                    Step.DEFAULT_STREAM, values, window.end(), branch, KeyGroups.ofHash(keyHash), fingerprint, null);
        });
    }

    /** Forgets the slices that only the windows before this one need. */
    @Override
    public void releaseBefore(long position) {
        long end = position > closed ? closed : position - windowing.slide();
        if (end > released.ofAll()) {
            released.raise(end);
            Map<Long, Map<List<?>, Cells>> obsolete = slices.headMap(end - lookback, true);
            obsolete.values().forEach(slice -> slice.values().forEach(Cells::discard));
            obsolete.clear();
        }
    }

    @Override
    public long ackedPrefix() {
        return released.ofAll() == Windowing.END_OF_TIME ? ProgressMark.ENDED : released.ofAll() + 1;
    }

    @Override
    public Map<String, Long> watermarks() {
        Map<String, Long> watermarks = new HashMap<>();
        if (!windowing.isWholeInput()) {
            long next = released.ofAll() + windowing.slide();
            if (summary.keepsRows() && windowing.isByEventTime()) {
                watermarks.put(windowing.timeField(), next - windowing.size());
            }
            if (!summary.keepsRows() || !summary.input().contains(Windowing.START)) {
                watermarks.put(Windowing.START, next - windowing.size());
            }
            if (!summary.keepsRows() || !summary.input().contains(Windowing.END)) {
                watermarks.put(Windowing.END, next);
            }
        }
        return watermarks;
    }

    @Override
    public long held() {
        long stillNeeded = closed - Math.max(0, windowing.size() - windowing.slide());
        return slices.tailMap(stillNeeded, false).values().stream()
                .mapToLong(Map::size)
                .sum();
    }

    private Map<List<?>, Cells> slice(long end) {
        return slices.computeIfAbsent(end, unused -> new HashMap<>());
    }
}
