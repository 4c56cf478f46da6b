package dev.isobar.engine.state;

import dev.isobar.api.window.ValueOrder;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A queue of keys, ordered by when each is due and then by key. */
public final class Deadlines {
    /** A key, and its time in milliseconds. */
    public record Due(long time, List<?> key) {}

    private final NavigableSet<Due> all =
            new TreeSet<>(Comparator.comparingLong(Due::time).thenComparing(Due::key, ValueOrder::compare));

    public void add(long time, List<?> key) {
        all.add(new Due(time, key));
    }

    public void remove(long time, List<?> key) {
        all.remove(new Due(time, key));
    }

    /** The first that is due before this time, if any. */
    public @Nullable Due before(long time) {
        return all.isEmpty() || all.first().time() >= time ? null : all.first();
    }
}
