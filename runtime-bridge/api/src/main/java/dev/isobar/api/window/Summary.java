package dev.isobar.api.window;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The function of a windowed step: adds each row to its key's pane, and turns a closed window's panes into results. */
public interface Summary extends WindowFunction {
    /**
     * One key's part of a closed window.
     *
     * @param bounds the values of {@link Windowing#fields()}
     * @param panes the non-empty panes of the window and of its history, oldest first
     * @param history how many slices of the {@link Summary#history} were observed in full. The first slice of a run may be
     *     partial, and is left out
     */
    record Window(List<?> key, List<Instant> bounds, long end, List<Pane> panes, int history) {
        /** A new list of the key's values and the bounds, which are the first values of most results. */
        public List<@Nullable Object> heading() {
            List<@Nullable Object> values = new ArrayList<>(key);
            values.addAll(bounds);
            return values;
        }
    }

    /** How many slices before a window {@link #results} needs as well. */
    default int history() {
        return 0;
    }

    /**
     * Adds a row to its pane. If it throws, it must leave the pane unchanged.
     *
     * @param slices the most panes that make up a window
     * @param order orders the updates of one key from a stateful step upstream: a later update has a higher number
     */
    void add(Row row, Pane pane, long slices, long order) throws BadValueException;

    /**
     * The results of a closed window. The same panes must give the same results in the same order, because a result's
     * record id comes from its index.
     */
    Stream<List<@Nullable Object>> results(Window window);

    /** What a window of one pane holds. By default, the results that it would give now, which have these fields. */
    default Stream<Held> held(Window window, List<String> fields) {
        return results(window).map(values -> new Held("result so far", new Row(fields, values)));
    }
}
