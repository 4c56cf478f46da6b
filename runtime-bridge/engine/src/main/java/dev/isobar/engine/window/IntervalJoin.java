package dev.isobar.engine.window;

import static dev.isobar.api.window.Pairing.Side.FIRST;
import static dev.isobar.api.window.Pairing.Side.SECOND;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import dev.isobar.api.Step;
import dev.isobar.api.window.Pairing;
import dev.isobar.api.window.WindowFunction;
import dev.isobar.api.window.WindowedStep;
import dev.isobar.components.probe.Span;
import dev.isobar.components.probe.StateSearch;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.state.Hashes;
import dev.isobar.engine.state.KeyGroups;
import dev.isobar.engine.state.State;
import dev.isobar.engine.state.StateTable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Pairs each row of the first input with the rows of the second that have its key, and a time from its own to the interval's
 * length after it.
 *
 * <p>A result is due as soon as no row that is still to come can change it. For a row of the second input, with its pairs or
 * alone, that is when the watermark has passed its time. For a row of the first input alone, it is when the watermark has
 * passed its interval. So every row is needed until the interval's length after its time.
 */
final class IntervalJoin extends WindowOperator {
    /** One row in the state. Its entry's key is its side, key and time, and its number among the rows that share those. */
    private record Kept(StateTable.Entry entry) {
        boolean isFirst() {
            return (Boolean) entry.key().get(0);
        }

        List<?> key() {
            return (List<?>) entry.key().get(1);
        }

        long time() {
            return (Long) entry.key().get(2);
        }

        /** Tells it from every other row, and is the same after a crash. */
        long hash() {
            return Hashes.of(entry.key());
        }

        Span place() {
            return new Span(hash(), time(), time());
        }
    }

    /** The kept rows of one side. */
    private static final class Rows {
        private final NavigableMap<Long, List<Kept>> byTime = new TreeMap<>();
        private final Map<List<?>, NavigableMap<Long, List<Kept>>> byKeyAndTime = new HashMap<>();

        private final KeyCounts keys;

        Rows(KeyCounts keys) {
            this.keys = keys;
        }

        void add(Kept row) {
            byTime.computeIfAbsent(row.time(), unused -> new ArrayList<>(1)).add(row);
            byKeyAndTime
                    .computeIfAbsent(row.key(), key -> {
                        keys.add(key);
                        return new TreeMap<>();
                    })
                    .computeIfAbsent(row.time(), unused -> new ArrayList<>(1))
                    .add(row);
        }

        NavigableMap<Long, List<Kept>> of(List<?> key) {
            return byKeyAndTime.getOrDefault(key, Collections.emptyNavigableMap());
        }

        /** Whether a row has this key, and a time from one to the other, both included. As in SQL, a missing key equals no other. */
        boolean hasPartner(List<?> key, long from, long to) {
            Long nearest = of(key).ceilingKey(from);
            return nearest != null && nearest <= to && !Row.isMissing(key);
        }

        void dropBefore(long time, StateTable table) {
            Map<Long, List<Kept>> obsolete = byTime.headMap(time);
            for (List<Kept> rows : obsolete.values()) {
                for (Kept row : rows) {
                    table.remove(row.entry().key());
                    byKeyAndTime.computeIfPresent(row.key(), (key, ofKey) -> {
                        ofKey.remove(row.time());
                        if (!ofKey.isEmpty()) {
                            return ofKey;
                        }
                        keys.remove(key);
                        return null;
                    });
                }
            }
            obsolete.clear();
        }
    }

    private final Pairing pairing;
    private final long within;
    private final StateTable table;
    private final KeyCounts keys = new KeyCounts();
    private final Rows firsts = new Rows(keys);
    private final Rows seconds = new Rows(keys);

    IntervalJoin(WindowedStep step, Pairing pairing, State state, KeyGroups groups) {
        super(step, state, groups);
        this.pairing = pairing;
        this.within = step.windowing().size();
        this.table = state.loggedTable("joined");
        table.entries().stream().map(Kept::new).forEach(row -> (row.isFirst() ? firsts : seconds).add(row));
    }

    @Override
    public void add(Row row, long time, RecordId id) throws BadValueException {
        boolean isFirst = pairing.sideOf(row) == FIRST;
        Rows side = isFirst ? firsts : seconds;
        List<?> key = keyOf(row);
        long number = side.of(key).getOrDefault(time, List.of()).size();
        side.add(new Kept(table.put(KeyGroups.ofKey(key), List.of(isFirst, key, time, number), pairing.kept(row))));
    }

    @Override
    public OptionalLong positionAfter(long position) {
        return progress.ifClosed(nextPosition(Math.max(position, progress.released())));
    }

    /** The first position after this one at which a kept row may give a result, or the greatest long. */
    private long nextPosition(long position) {
        Long first = pairing.emitsUnmatched(FIRST) ? firsts.byTime.ceilingKey(position - within) : null;
        Long second =
                pairing.emitsPairs() || pairing.emitsUnmatched(SECOND) ? seconds.byTime.ceilingKey(position) : null;
        return Math.min(
                first == null ? Long.MAX_VALUE : first + within + 1, second == null ? Long.MAX_VALUE : second + 1);
    }

    @Override
    public Iterator<Emission> results(long position) {
        long passed = position - 1;
        // One list of all due rows, because a stream's iterator computes all that an element is flat-mapped to at once.
        List<Kept> due = Stream.concat(
                        seconds.byTime.getOrDefault(passed, List.of()).stream(),
                        firsts.byTime.getOrDefault(passed - within, List.of()).stream())
                .filter(row -> !progress.isReleased(row.entry().group(), position))
                .toList();
        return due.stream()
                .flatMap(row -> row.isFirst() ? resultsOfFirst(row, position) : resultsOfSecond(row, position))
                .iterator();
    }

    private Stream<Emission> resultsOfFirst(Kept first, long position) {
        return seconds.hasPartner(first.key(), first.time(), first.time() + within)
                ? Stream.empty()
                : unmatched(first, FIRST, position);
    }

    private Stream<Emission> resultsOfSecond(Kept second, long position) {
        long from = second.time() - within;
        if (!firsts.hasPartner(second.key(), from, second.time())) {
            return unmatched(second, SECOND, position);
        }
        return pairing.emitsPairs()
                ? firsts.of(second.key()).subMap(from, true, second.time(), true).values().stream()
                        .flatMap(List::stream)
                        .map(first -> emission(
                                pairing.pair(
                                        first.entry().value(), second.entry().value()),
                                Hashes.combine(first.hash(), second.hash()),
                                second,
                                position,
                                () -> List.of(first.place(), second.place())))
                : Stream.empty();
    }

    private Stream<Emission> unmatched(Kept row, Pairing.Side side, long position) {
        return pairing.emitsUnmatched(side)
                ? Stream.of(emission(
                        pairing.unmatched(row.entry().value()), row.hash(), row, position, () -> List.of(row.place())))
                : Stream.empty();
    }

    /** After a rollback, rows of one time may be numbered in another order, so the fingerprint is of the values. */
    private static Emission emission(
            List<@Nullable Object> values, long branch, Kept row, long position, Supplier<List<Span>> madeFrom) {
        long fingerprint = Hashes.combine(Hashes.of(values), position);
        return new Emission(
                Step.DEFAULT_STREAM, values, position, branch, row.entry().group(), fingerprint, null, madeFrom);
    }

    @Override
    void dropUpTo(long position) {
        firsts.dropBefore(position - within, table);
        seconds.dropBefore(position - within, table);
    }

    /** A pair has the time of its first row. */
    @Override
    public Map<String, Long> watermarks() {
        return Map.of(windowing().timeField(), progress.released() - within);
    }

    @Override
    public long held() {
        return nextPosition(closed()) == Long.MAX_VALUE ? 0 : table.size();
    }

    @Override
    public long keyCount() {
        return keys.distinct();
    }

    @Override
    public Span placeOf(Row row, long time, RecordId id) throws BadValueException {
        Rows side = pairing.sideOf(row) == FIRST ? firsts : seconds;
        List<Kept> ofItsTime = side.of(keyOf(row)).getOrDefault(time, List.of());
        return ofItsTime.get(ofItsTime.size() - 1).place();
    }

    @Override
    public String holderOf(long time) {
        return "the join, which keeps it until event time " + Instant.ofEpochMilli(time + within);
    }

    @Override
    public void find(StateSearch search) {
        for (List<?> key : keys.matching(search)) {
            Stream.of(firsts, seconds)
                    .flatMap(side -> side.of(key).values().stream())
                    .flatMap(List::stream)
                    .forEach(kept -> {
                        WindowFunction.Held held = pairing.held(
                                kept.isFirst() ? FIRST : SECOND, kept.entry().value());
                        search.found(
                                key,
                                held.what() + ", kept until event time " + Instant.ofEpochMilli(kept.time() + within),
                                held.row().fields(),
                                held.row().values(),
                                kept.entry().changedAt());
                    });
        }
    }
}
