package dev.isobar.components.join;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import dev.isobar.api.window.Pairing;
import dev.isobar.api.window.RowBounds;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pairs each row of one input with each row of the other that has the same key. A row's fields tell which input it came from. */
public final class Join implements Pairing {

    private static final long serialVersionUID = 1;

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

    /** The layouts of the inputs that have come, of which there are only as many as wires. */
    private transient @Nullable List<Layout> layouts;

    /** An input's side, and the index in it of each of the join's fields, or -1. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Layout(List<String> input, Side side, int[] places) {}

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
        int[] places = layoutOf(row).places;
        List<@Nullable Object> values = new ArrayList<>(places.length);
        for (int place : places) {
            values.add(place < 0 ? null : row.values().get(place));
        }
        return values;
    }

    @SuppressWarnings("ReferenceEquality") // The rows of one wire share their list of fields.
    private Layout layoutOf(Row row) {
        if (layouts == null) {
            layouts = new ArrayList<>();
        }
        List<String> input = row.fields();
        for (int i = 0; i < layouts.size(); i++) {
            if (layouts.get(i).input == input) {
                return layouts.get(i);
            }
        }
        layouts.removeIf(known -> known.input.equals(input));
        Layout layout = new Layout(
                input,
                input.size() == first.size() && input.containsAll(first) ? Side.FIRST : Side.SECOND,
                fields.stream().mapToInt(input::indexOf).toArray());
        layouts.add(layout);
        return layout;
    }

    @Override
    public boolean keepsRows() {
        return true;
    }

    @Override
    public Side sideOf(Row row) {
        return layoutOf(row).side;
    }

    @Override
    public List<?> kept(Row row) throws BadValueException {
        return Row.plain(fields, late(row));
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
        // With room for a window's bounds.
        List<@Nullable Object> pair = new ArrayList<>(fields.size() + 2);
        for (int i = 0; i < fields.size(); i++) {
            pair.add((i < first.size() ? ofFirst : ofSecond).get(i));
        }
        return pair;
    }

    @Override
    public List<@Nullable Object> unmatched(List<?> row) {
        return new Row(fields, row).select(output);
    }

    @Override
    public Held held(Side side, List<?> kept) {
        List<String> own = side == Side.FIRST ? first : second;
        return new Held(
                side == Side.FIRST ? "row of the first input" : "row of the second input",
                new Row(own, new Row(fields, kept).select(own)));
    }
}
