package dev.isobar.api.window;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is remembered of one key in one slice of time: named cells, each checkpointed by itself. */
public interface Pane {
    List<?> key();

    /** The end of its slice. */
    long end();

    @Nullable
    List<?> get(List<?> name);

    /** Names and values are lists of {@linkplain Row#isPlain plain} values, and are never changed afterwards. */
    void put(List<?> name, List<?> value);

    Set<List<?>> names();

    Stream<List<?>> values();
}
