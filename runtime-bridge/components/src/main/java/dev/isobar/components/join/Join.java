package dev.isobar.components.join;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import dev.isobar.api.window.Pairing;
import dev.isobar.api.window.Pane;
import dev.isobar.api.window.RowBounds;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pairs each row of one input with each row of the other that has the same key. A row's fields tell which input it came from. */
public final class Join implements Pairing {
    /** Bounds the results of one key in one window, which are made all at once. */
    static final long MAX_PAIRS = 1_000_000;

    private static final long serialVersionUID = 1;
    private static final List<?> SIZES = List.of();

    /** Which rows with no partner are emitted too, with the other input's fields missing. */
    public enum Unmatched {
        NONE,
        FIRST,
        SECOND,
        BOTH
    }

    private final List<String> first;
    private final List<String> second;
    private final List<String> fields;
    private final Unmatched unmatched;
    private final boolean emitsPairs;

    /** The fields of the results, without the window's bounds. */
    private final List<String> output;

    public Join(List<String> first, List<String> second, Unmatched unmatched) {
        this(first, second, unmatched, true);
    }

    private Join(List<String> first, List<String> second, Unmatched unmatched, boolean emitsPairs) {
        this.first = List.copyOf(first);
        this.second = List.copyOf(second);
        this.fields = Stream.concat(first.stream(), second.stream()).distinct().toList();
        this.unmatched = unmatched;
        this.emitsPairs = emitsPairs;
        this.output = emitsPairs || unmatched == Unmatched.BOTH
                ? fields
                : List.copyOf(unmatched == Unmatched.FIRST ? first : second);
    }

    /** Emits no pairs. If it keeps the rows of only one input, its results have only that input's fields. */
    public static Join onlyUnmatched(List<String> first, List<String> second, Unmatched unmatched) {
        return new Join(first, second, unmatched, false);
    }

    @Override
    public List<String> fields(List<String> key, List<String> bounds) {
        return new RowBounds(output).fields(bounds);
    }

    @Override
    public List<String> input() {
        return fields;
    }

    @Override
    public List<@Nullable Object> late(Row row) {
        List<@Nullable Object> values = new ArrayList<>(fields.size() + 1);
        fields.forEach(field -> values.add(row.fields().contains(field) ? row.get(field) : null));
        return values;
    }

    @Override
    public boolean keepsRows() {
        return true;
    }

    @Override
    public Side sideOf(Row row) {
        return row.fields().size() == first.size() && row.fields().containsAll(first) ? Side.FIRST : Side.SECOND;
    }

    @Override
    public List<?> kept(Row row) throws BadValueException {
        return new Row(fields, late(row)).selectPlain(fields);
    }

    @Override
    public boolean emitsPairs() {
        return emitsPairs;
    }

    @Override
    public boolean emitsUnmatched(Side side) {
        return unmatched == Unmatched.BOTH || unmatched == (side == Side.FIRST ? Unmatched.FIRST : Unmatched.SECOND);
    }

    @Override
    public List<@Nullable Object> pair(List<?> ofFirst, List<?> ofSecond) {
        List<@Nullable Object> pair = new ArrayList<>(ofFirst.subList(0, first.size()));
        pair.addAll(ofSecond.subList(first.size(), fields.size()));
        return pair;
    }

    @Override
    public List<@Nullable Object> unmatched(List<?> row) {
        return new Row(fields, row).select(output);
    }

    @Override
    public void add(Row row, Pane pane, long slices, long order) throws BadValueException {
        boolean isFirst = sideOf(row) == Side.FIRST;
        long firsts = size(pane, true) + (isFirst ? 1 : 0);
        long seconds = size(pane, false) + (isFirst ? 0 : 1);
        if (emitsPairs && firsts * seconds > MAX_PAIRS && !Row.isMissing(pane.key())) {
            throw new BadValueException("its key would have more than " + MAX_PAIRS
                    + " pairs in one window. Join by more fields, or in shorter windows");
        }
        pane.put(List.of(isFirst, size(pane, isFirst)), kept(row));
        pane.put(SIZES, List.of(firsts, seconds));
    }

    private static long size(Pane pane, boolean ofFirst) {
        List<?> sizes = pane.get(SIZES);
        return sizes == null ? 0 : (Long) sizes.get(ofFirst ? 0 : 1);
    }

    private static List<List<?>> rows(Pane pane, boolean ofFirst) {
        return LongStream.range(0, size(pane, ofFirst))
                .<List<?>>mapToObj(n -> requireNonNull(pane.get(List.of(ofFirst, n))))
                .toList();
    }

    @Override
    public Stream<List<@Nullable Object>> results(Window window) {
        RowBounds bounds = new RowBounds(output);
        List<List<?>> firsts = rows(window.panes().get(0), true);
        List<List<?>> seconds = rows(window.panes().get(0), false);
        // As in SQL, a missing key equals no other.
        if (firsts.isEmpty() || seconds.isEmpty() || Row.isMissing(window.key())) {
            return Stream.concat(alone(firsts, Side.FIRST), alone(seconds, Side.SECOND))
                    .map(row -> bounds.values(unmatched(row), window));
        }
        return emitsPairs
                ? firsts.stream()
                        .flatMap(left -> seconds.stream().map(right -> bounds.values(pair(left, right), window)))
                : Stream.empty();
    }

    @Override
    public Held held(Side side, List<?> kept) {
        List<String> own = side == Side.FIRST ? first : second;
        return new Held(
                side == Side.FIRST ? "row of the first input" : "row of the second input",
                new Row(own, new Row(fields, kept).select(own)));
    }

    @Override
    public Stream<Held> held(Window window, List<String> ofResults) {
        return Stream.of(Side.values())
                .flatMap(side ->
                        rows(window.panes().get(0), side == Side.FIRST).stream().map(row -> held(side, row)));
    }

    private Stream<List<?>> alone(List<List<?>> rows, Side side) {
        return emitsUnmatched(side) ? rows.stream() : Stream.empty();
    }
}
