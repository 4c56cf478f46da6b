package dev.isobar.api.window;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Joins two inputs, in tumbling windows or within an {@linkplain Windowing#within interval}. The engine finds the partners. */
public interface Pairing extends WindowFunction {
    enum Side {
        FIRST,
        SECOND
    }

    Side sideOf(Row row);

    /** The {@linkplain Row#isPlain plain} values to keep of a row, from which its results are made. */
    List<?> kept(Row row) throws BadValueException;

    /** A kept row, with the fields of its own input. */
    Held held(Side side, List<?> kept);

    boolean emitsPairs();

    boolean emitsUnmatched(Side side);

    /** A new list with the result for two kept rows. */
    List<@Nullable Object> pair(List<?> first, List<?> second);

    /** A new list with the result for a kept row that has no partner. */
    List<@Nullable Object> unmatched(List<?> row);
}
