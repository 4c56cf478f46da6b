package dev.isobar.api.window;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import java.io.Serializable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a windowed step makes of the rows of one key. */
public interface Summary extends Serializable {
    /**
     * One key's part of a closed window.
     *
     * @param bounds the values of {@link Windowing#fields()}
     * @param panes those of the window and of its history that have any rows, oldest first
     * @param wholeSlicesBefore how many slices before the window's last one were watched from their start
     */
    record Window(List<?> key, List<Instant> bounds, long end, List<Pane> panes, long wholeSlicesBefore) {
        /** A new list of the key and the bounds, with which most results start. */
        public List<@Nullable Object> heading() {
            List<@Nullable Object> values = new ArrayList<>(key);
            values.addAll(bounds);
            return values;
        }
    }

    /** The fields of its results, given those of the key and of the window's bounds. */
    List<String> fields(List<String> key, List<String> bounds);

    /** The fields of a late row. */
    List<String> input();

    /** The values of {@link #input()}. */
    default List<@Nullable Object> late(Row row) {
        return row.select(input());
    }

    /** Whether its results have the fields of its input, unchanged. */
    default boolean keepsRows() {
        return false;
    }

    /** How many slices before a window it also looks at. */
    default int history() {
        return 0;
    }

    /**
     * An exception must leave the pane as it was.
     *
     * @param slices how many panes make a window
     * @param order of two results of one key of the stateful step before, the later has the higher
     */
    void add(Row row, Pane pane, long slices, long order) throws BadValueException;

    /** The same panes must give the same results in the same order, since a result is known by its position. */
    Stream<List<@Nullable Object>> results(Window window);
}
