package dev.isobar.engine.window;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import dev.isobar.api.Step;
import dev.isobar.api.window.MergingSummary;
import dev.isobar.api.window.Pairing;
import dev.isobar.api.window.Summary;
import dev.isobar.api.window.WindowFunction;
import dev.isobar.api.window.WindowedStep;
import dev.isobar.api.window.Windowing;
import dev.isobar.components.probe.Span;
import dev.isobar.components.probe.StateSearch;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.state.Hashes;
import dev.isobar.engine.state.KeyGroups;
import dev.isobar.engine.state.State;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One task of a {@link WindowedStep}. It stores no results. The state that a closed position's results are made from never
 * changes, and is kept until they are acked, so they can be made again after a crash.
 */
public abstract sealed class WindowOperator implements TimedOperator
        permits Windows, WindowJoin, SessionWindows, IntervalJoin {
    final WindowProgress progress;
    private final WindowedStep step;

    // A time and the end of its slice. Most rows fall between the two, which saves looking up the zone's rules.
    private long lastTime;
    private long lastSliceEnd;

    WindowOperator(WindowedStep step, State state, KeyGroups groups) {
        this.step = step;
        this.progress = new WindowProgress(state, groups, step.windowing().slices());
    }

    public static WindowOperator of(WindowedStep step, State state, KeyGroups groups) {
        return switch (step.windowing().kind()) {
            case FIXED, WHOLE_INPUT ->
                step.function() instanceof Pairing pairing
                        ? new WindowJoin(step, pairing, state, groups)
                        : new Windows(step, (Summary) step.function(), state, groups);
            case SESSIONS -> new SessionWindows(step, (MergingSummary) step.function(), state, groups);
            case INTERVAL -> new IntervalJoin(step, (Pairing) step.function(), state, groups);
        };
    }

    @Override
    public final Windowing windowing() {
        return step.windowing();
    }

    final List<?> keyOf(Row row) throws BadValueException {
        return row.selectKey(step.key());
    }

    @Override
    public final long timeOf(Row row, long now) throws BadValueException {
        // The machine's clock can be set back.
        return windowing().isByEventTime() ? windowing().eventTime(row) : Math.max(now, closed());
    }

    @Override
    public Span placeOf(Row row, long time, RecordId id) throws BadValueException {
        return new Span(Hashes.of(keyOf(row)), time, time);
    }

    /** Gives the search the content of a window of one pane. */
    final void show(Summary.Window window, Cells pane, String name, StateSearch search) {
        long changedAt = pane.changedAt();
        ((Summary) step.function())
                .held(window, step.fields())
                .forEach(held -> search.found(
                        window.key(),
                        held.what() + ", in " + name,
                        held.row().fields(),
                        held.row().values(),
                        changedAt));
    }

    /** A row is late once its slice is closed. */
    @Override
    public long deadline(long time) {
        if (time < lastTime || time >= lastSliceEnd) {
            lastTime = time;
            lastSliceEnd = windowing().sliceEnd(time);
        }
        return lastSliceEnd;
    }

    @Override
    public final long closed() {
        return progress.closed();
    }

    @Override
    public final Optional<List<@Nullable Object>> late(Row row) {
        return Optional.of(step.function().late(row));
    }

    @Override
    public void closeUntil(long watermark, long now) {
        if (!windowing().isWholeInput()) {
            progress.closeUntil(watermark);
        }
    }

    @Override
    public final void closeAll(long now) {
        progress.closeAll();
    }

    @Override
    public final void releaseBefore(long position) {
        if (progress.releaseBefore(position)) {
            dropUpTo(progress.released());
        }
    }

    /** Drops the state that no position after this one needs. */
    abstract void dropUpTo(long position);

    @Override
    public final long ackedPrefix() {
        return progress.ackedPrefix();
    }

    /** The results of one key's window. */
    final Stream<Emission> resultsOf(Summary.Window window, long position) {
        long keyHash = Hashes.of(window.key());
        AtomicInteger count = new AtomicInteger();
        Supplier<List<Span>> madeFrom = () -> List.of(spanOf(window.bounds(), window.end(), keyHash));
        return ((Summary) step.function())
                .results(window)
                .map(values -> emission(values, keyHash, count.getAndIncrement(), position, madeFrom));
    }

    /**
     * The result with this index among its key's. After a rollback, kept rows may come in another order, so their fingerprint
     * is of their values. That of figures is of their key and index.
     */
    final Emission emission(
            List<@Nullable Object> values, long keyHash, int index, long position, Supplier<List<Span>> madeFrom) {
        long branch = Hashes.combine(keyHash, index);
        long fingerprint = Hashes.combine(step.function().keepsRows() ? Hashes.of(values) : branch, position);
        return new Emission(
                Step.DEFAULT_STREAM, values, position, branch, KeyGroups.ofHash(keyHash), fingerprint, null, madeFrom);
    }

    final Map<String, Long> watermarksOfFixedWindows() {
        Map<String, Long> watermarks = new HashMap<>();
        WindowFunction function = step.function();
        if (!windowing().isWholeInput()) {
            long end = windowing().slices().after(progress.released());
            long start = windowing().start(end);
            if (function.keepsRows() && windowing().isByEventTime()) {
                watermarks.put(windowing().timeField(), start);
            }
            if (!function.keepsRows() || !function.input().contains(Windowing.START)) {
                watermarks.put(Windowing.START, start);
            }
            if (!function.keepsRows() || !function.input().contains(Windowing.END)) {
                watermarks.put(Windowing.END, end);
            }
        }
        return watermarks;
    }

    /** Of the slice of fixed windows that has this end. */
    final String nameOf(long end) {
        if (windowing().isWholeInput()) {
            return "the window of the whole input";
        }
        List<Instant> bounds = boundsOfSlice(end);
        return (windowing().mostSlices() > 1 ? "the slice" : "the window") + " from " + bounds.get(0) + " to "
                + bounds.get(1);
    }

    final List<Instant> boundsOfSlice(long end) {
        return windowing().isWholeInput()
                ? List.of()
                : List.of(Instant.ofEpochMilli(windowing().slices().before(end, 1)), Instant.ofEpochMilli(end));
    }

    /** The times of the rows that a window has. */
    static Span spanOf(List<Instant> bounds, long end, long keyHash) {
        return bounds.isEmpty()
                ? new Span(keyHash, Long.MIN_VALUE, Long.MAX_VALUE)
                : new Span(keyHash, bounds.get(0).toEpochMilli(), end - 1);
    }
}
