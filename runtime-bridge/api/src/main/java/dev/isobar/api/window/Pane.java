package dev.isobar.api.window;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The state of one key in one slice of time or one session: a map of named cells. Each cell is checkpointed separately. */
public interface Pane {
    List<?> key();

    /** The end of the pane's slice, or the time of one row of its session, in epoch milliseconds. */
    long end();

    @Nullable
    List<?> get(List<?> name);

    /**
     * Sets a cell. The name and the value are lists of {@linkplain Row#isPlain plain} values, and must not be changed
     * afterwards.
     */
    void put(List<?> name, List<?> value);

    Set<List<?>> names();

    Stream<List<?>> values();
}
