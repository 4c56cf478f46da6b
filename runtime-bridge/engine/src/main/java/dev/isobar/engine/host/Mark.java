package dev.isobar.engine.host;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/**
 * How far a lane has come. It goes straight to the stateful steps that the lane feeds, so it holds however the tuples
 * were shuffled on their way.
 *
 * @param floor every record with a lower number is fully acked
 * @param stuck whether its silence is not to be taken for idleness: a source's records are under way and its floor has
 *     not moved since the last mark, or a window has results that are sure to come
 * @param promises for some timestamp fields, the least value that a later record can have
 */
public record Mark(long life, long floor, boolean stuck, Map<String, Long> promises) {
    /** The floor of a lane whose input has ended. */
    public static final long ENDED = Long.MAX_VALUE;

    static final long EVERY_MILLIS = 100;

    /** Each tuple makes an idle executor poll hard for a while, so a mark with no news is repeated only this often. */
    private static final long REPEAT_MILLIS = 1_000;

    static final List<String> FIELDS = List.of("life", "floor", "stuck", "promises");

    @SuppressWarnings("unchecked") // As values() wrote it.
    public static Mark of(Tuple tuple) {
        return new Mark(tuple.getLong(0), tuple.getLong(1), tuple.getBoolean(2), (Map<String, Long>) tuple.getValue(3));
    }

    /** Whether it is worth sending, some time after {@code last}. */
    public boolean isDue(@Nullable Mark last, long millisSince) {
        return Math.abs(millisSince) >= (equals(last) ? REPEAT_MILLIS : EVERY_MILLIS);
    }

    /** Only in classes that Storm can serialize unasked. */
    public List<Object> values() {
        return new ArrayList<>(List.of(life, floor, stuck, new HashMap<>(promises)));
    }
}
