package dev.isobar.engine.window;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import dev.isobar.api.window.Pairing;
import dev.isobar.api.window.RowBounds;
import dev.isobar.api.window.ValueOrder;
import dev.isobar.api.window.WindowFunction;
import dev.isobar.api.window.WindowedStep;
import dev.isobar.components.probe.Span;
import dev.isobar.components.probe.StateSearch;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.state.HashCounts;
import dev.isobar.engine.state.Hashes;
import dev.isobar.engine.state.KeyGroups;
import dev.isobar.engine.state.State;
import dev.isobar.engine.state.StateTable;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Pairs each row of the first input with the rows of the second that have its key and its tumbling window. A row is needed only
 * once its window has closed, so until then it is only appended to the window's {@link JoinedRows}.
 */
final class WindowJoin extends WindowOperator {
    /** Bounds the results of one key in one window. */
    static final long MAX_PAIRS = 1_000_000;

    /** Counting more keys than this for each summary would slow the join, so their number is then given several times. */
    private static final int KEYS_COUNTED_PER_SUMMARY = 10_000;

    private static final int MOST_KEY_COUNT_USES = 20;

    private static final int MOST_EXPECTED_KEYS = 20_000;

    private final Pairing pairing;
    private final State state;
    private final KeyGroups groups;
    private final List<String> key;
    private final StateTable chunks;
    private final NavigableMap<Long, JoinedRows> windows = new TreeMap<>();

    // The distinct keys of all windows, and how many more times that number is given before they are counted again.
    private long keyCount;
    private long keyCountUses;

    private @Nullable JoinedRows last;

    WindowJoin(WindowedStep step, Pairing pairing, State state, KeyGroups groups) {
        super(step, state, groups);
        this.pairing = pairing;
        this.state = state;
        this.groups = groups;
        this.key = step.key();
        this.chunks = state.table("joined rows");
        chunks.entries().stream()
                .sorted(Comparator.comparing(StateTable.Entry::key, ValueOrder::compare))
                .forEach(chunk -> window((Long) chunk.key().get(0)).restore(chunk));
        migrate(state.table("cells"));
        state.beforeEachCheckpoint(
                () -> windows.tailMap(progress.released()).values().forEach(JoinedRows::save));
    }

    /** Format 1 has a cell for each row, named by its side and its number, and one with no name that counts them. */
    private void migrate(StateTable cells) {
        List<StateTable.Entry> all = new ArrayList<>(cells.entries());
        all.sort(Comparator.comparing(StateTable.Entry::key, ValueOrder::compare));
        for (StateTable.Entry cell : all) {
            List<?> name = (List<?>) cell.key().get(2);
            if (!name.isEmpty()) {
                window((Long) cell.key().get(0)).add(Hashes.of(cell.key().get(1)), (Boolean) name.get(0), cell.value());
            }
            cells.remove(cell.key());
        }
    }

    private JoinedRows window(long end) {
        if (last == null || last.end() != end) {
            last = windows.get(end);
            if (last == null) {
                // About as many keys as the windows before it, the latest of which may still be filling.
                int expected = windows.headMap(end, false).descendingMap().values().stream()
                        .limit(2)
                        .mapToInt(JoinedRows::keyCount)
                        .max()
                        .orElse(0);
                last = new JoinedRows(end, groups, state, chunks, Math.min(expected, MOST_EXPECTED_KEYS));
                windows.put(end, last);
            }
        }
        return last;
    }

    @Override
    public void add(Row row, long time, RecordId id) throws BadValueException {
        List<?> values = keyOf(row);
        List<?> kept = pairing.kept(row);
        long keyHash = Hashes.of(values);
        boolean isFirst = pairing.sideOf(row) == Pairing.Side.FIRST;
        JoinedRows rows = window(deadline(time));
        if (pairing.emitsPairs() && rows.wouldExceed(MAX_PAIRS, keyHash, isFirst) && !Row.isMissing(values)) {
            throw new BadValueException("its key would have more than " + MAX_PAIRS
                    + " pairs in one window. Join by more fields, or in shorter windows");
        }
        rows.add(keyHash, isFirst, kept);
    }

    @Override
    public OptionalLong positionAfter(long position) {
        Long end = windows.higherKey(Math.max(position, progress.released()));
        return end == null ? OptionalLong.empty() : progress.ifClosed(end);
    }

    /** In the order of their keys, unless the window is read in several parts. */
    @Override
    public Iterator<Emission> results(long end) {
        JoinedRows rows = requireNonNull(windows.get(end));
        List<Instant> bounds = boundsOfSlice(end);
        List<?> added = new RowBounds(pairing.fields(key, List.of())).addTo(new ArrayList<>(), bounds);
        return new Iterator<>() {
            private int part;
            private Iterator<KeyRows> unread = Collections.emptyIterator();
            private final Queue<Emission> made = new ArrayDeque<>();

            @Override
            public boolean hasNext() {
                while (made.isEmpty() && (unread.hasNext() || part < rows.parts())) {
                    if (unread.hasNext()) {
                        addResults(unread.next(), added, bounds, end, made);
                    } else {
                        unread = byKey(rows, part++).iterator();
                    }
                }
                return !made.isEmpty();
            }

            @Override
            public Emission next() {
                boolean unused = hasNext();
                return made.remove();
            }
        };
    }

    /** One key's rows in a window, in the order of their arrival. */
    private record KeyRows(List<?> key, long hash, List<List<?>> firsts, List<List<?>> seconds) {}

    private List<KeyRows> byKey(JoinedRows rows, int part) {
        Map<List<?>, KeyRows> byKey = new LinkedHashMap<>(rows.keyCount() / rows.parts());
        rows.read(
                (keyHash, isFirst) -> rows.isInPart(keyHash, part)
                        && !progress.isReleased(KeyGroups.ofHash(keyHash), rows.end())
                        && (pairing.emitsUnmatched(isFirst ? Pairing.Side.FIRST : Pairing.Side.SECOND)
                                || rows.hasBothSides(keyHash)),
                (keyHash, isFirst, kept) -> {
                    List<?> values = keyOfKept(kept);
                    KeyRows own = byKey.get(values);
                    if (own == null) {
                        own = new KeyRows(values, keyHash, new ArrayList<>(1), new ArrayList<>(2));
                        byKey.put(values, own);
                    }
                    (isFirst ? own.firsts : own.seconds).add(kept);
                });
        List<KeyRows> sorted = new ArrayList<>(byKey.values());
        sorted.sort((a, b) -> ValueOrder.compare(a.key, b.key));
        return sorted;
    }

    private List<?> keyOfKept(List<?> kept) {
        try {
            return keyOf(new Row(pairing.input(), kept));
        } catch (BadValueException e) {
            throw new IllegalStateException("It had a key when it was added", e);
        }
    }

    /** {@code added} has the bounds that follow each result's values. */
    private void addResults(KeyRows rows, List<?> added, List<Instant> bounds, long end, Queue<Emission> into) {
        Supplier<List<Span>> madeFrom = () -> List.of(spanOf(bounds, end, rows.hash));
        Consumer<List<@Nullable Object>> add = values -> {
            for (int i = 0; i < added.size(); i++) {
                values.add(added.get(i));
            }
            into.add(emission(values, rows.hash, into.size(), end, madeFrom));
        };
        // As in SQL, a missing key equals no other.
        if (rows.firsts.isEmpty() || rows.seconds.isEmpty() || Row.isMissing(rows.key)) {
            if (pairing.emitsUnmatched(Pairing.Side.FIRST)) {
                rows.firsts.forEach(row -> add.accept(pairing.unmatched(row)));
            }
            if (pairing.emitsUnmatched(Pairing.Side.SECOND)) {
                rows.seconds.forEach(row -> add.accept(pairing.unmatched(row)));
            }
        } else if (pairing.emitsPairs()) {
            for (List<?> first : rows.firsts) {
                for (List<?> second : rows.seconds) {
                    add.accept(pairing.pair(first, second));
                }
            }
        }
    }

    @Override
    void dropUpTo(long position) {
        Map<Long, JoinedRows> obsolete = windows.headMap(position, true);
        obsolete.values().forEach(JoinedRows::discard);
        obsolete.clear();
        last = null;
    }

    @Override
    public Map<String, Long> watermarks() {
        return watermarksOfFixedWindows();
    }

    @Override
    public long held() {
        return windows.tailMap(closed(), false).values().stream()
                .mapToLong(JoinedRows::keyCount)
                .sum();
    }

    @Override
    public long keyCount() {
        int inAll = windows.values().stream().mapToInt(JoinedRows::keyCount).sum();
        if (windows.size() <= 1) {
            return inAll;
        }
        if (--keyCountUses <= 0 || inAll <= KEYS_COUNTED_PER_SUMMARY) {
            HashCounts distinct = new HashCounts(inAll);
            windows.values().forEach(rows -> rows.addKeysTo(distinct));
            keyCount = distinct.size();
            keyCountUses = Math.min(MOST_KEY_COUNT_USES, inAll / KEYS_COUNTED_PER_SUMMARY);
        }
        return keyCount;
    }

    @Override
    public long openWindows() {
        return held();
    }

    @Override
    public String holderOf(long time) {
        return nameOf(windowing().sliceEnd(time));
    }

    @Override
    public void find(StateSearch search) {
        windows.forEach((end, rows) -> {
            String name = nameOf(end) + (end <= closed() ? " (closed)" : "");
            for (Pairing.Side side : Pairing.Side.values()) {
                rows.read((keyHash, isFirst) -> isFirst == (side == Pairing.Side.FIRST), (keyHash, isFirst, kept) -> {
                    List<?> values = keyOfKept(kept);
                    if (search.isFor(values)) {
                        WindowFunction.Held held = pairing.held(side, kept);
                        search.found(
                                values,
                                held.what() + ", in " + name,
                                held.row().fields(),
                                held.row().values(),
                                rows.readChangedAt());
                    }
                });
            }
        });
    }
}
