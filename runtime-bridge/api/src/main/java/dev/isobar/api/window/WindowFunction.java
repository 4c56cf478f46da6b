package dev.isobar.api.window;

import dev.isobar.api.Row;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a windowed step makes of its rows: a {@link Summary} of each key's, or the pairs of a {@link Pairing}. */
public interface WindowFunction extends Serializable {
    /** A part of what is held for a key, for people to read. */
    record Held(String what, Row row) {}

    /** The field names of the results, given those of the key and of the window's bounds. */
    List<String> fields(List<String> key, List<String> bounds);

    /** The field names of the input, which are also those of the late stream. */
    List<String> input();

    /** The values to emit on the late stream for this row. */
    default List<@Nullable Object> late(Row row) {
        return row.select(input());
    }

    /** Whether results are input rows with their fields unchanged, as in a join or a top N. */
    default boolean keepsRows() {
        return false;
    }
}
