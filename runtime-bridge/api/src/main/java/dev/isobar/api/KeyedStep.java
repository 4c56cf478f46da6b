package dev.isobar.api;

import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A step that keeps state for each key, like Flink's {@code KeyedProcessFunction}.
 *
 * <p>The engine checkpoints the state and filters out replays, so each record changes the state exactly once, even across
 * crashes. Keep state in the {@link Context} and not in fields, which are not checkpointed. An exception rejects the
 * record, and undoes what that call did to the state, the timers and the output.
 */
@PublicApi
public interface KeyedStep extends Serializable {
    /** The name of the stream for late rows: those that arrive after the watermark has passed their time. */
    String LATE = "late";

    /** The names of the fields that this step emits on the default stream. */
    List<String> fields();

    /** The field names of each further output stream, by stream name. The engine adds the errors stream itself. */
    default Map<String, List<String>> namedStreams() {
        return Map.of();
    }

    /** The input fields whose values form the key. If the list is empty, all rows share one key. */
    List<String> key();

    /**
     * Turns on event time. The step then gets each key's rows and timers in time order, once the watermark has passed them.
     * Without event time, rows come in arrival order, which a replay can change, and timers cannot be set.
     */
    default Optional<EventTime> eventTime() {
        return Optional.empty();
    }

    /** Called once in each task, before the first row. */
    default void open(Task task) throws IOException {}

    void apply(Row row, Context context) throws Exception;

    /**
     * Called when a timer fires, after all of the key's rows with that time or an earlier one. The end of a finite input
     * fires all remaining timers.
     */
    default void onTimer(Instant time, Context context) throws Exception {}

    /**
     * The values that tell a result from the other results of its key; by default all of them. After a rollback, an
     * append-only sink compares these to skip the results that it has already written.
     */
    default List<?> identity(List<?> result) {
        return result;
    }

    /**
     * Where a row's event time comes from. A late row goes unchanged to the stream {@link #LATE} if the step declares that
     * stream and it is wired. Otherwise the row is rejected.
     *
     * @param field the name of a timestamp field of the input
     * @param lateness how far a row may be behind the newest time in its split without being late
     */
    record EventTime(String field, Duration lateness) implements Serializable {}

    /**
     * The state, timers and output of one key, valid during one call.
     *
     * <p>A value in the state or in a result must be null, a {@linkplain Row#isScalar scalar}, or a List, Map or {@link Row}
     * of such values. Lists and maps are copied, so call {@link #put} again after changing one.
     */
    interface Context extends Step.Output {
        /** The current key: the values of the fields in {@link KeyedStep#key()}, with no trailing zeros in decimals. */
        List<?> key();

        /** The value stored under this name for the current key, or null if there is none. */
        <T> @Nullable T get(String name, Class<T> type);

        /** Stores a value under this name for the current key. Null removes the value. */
        void put(String name, @Nullable Object value);

        /** Removes all values of the current key. Its timers stay set. */
        void clear();

        /** Removes all values of the current key after this delay, by the worker's clock. Replaces any earlier delay. */
        void clearAfter(Duration time);

        /**
         * Has {@link KeyedStep#onTimer} called for the current key at this event time. A key has at most one timer for each
         * millisecond.
         */
        void setTimer(Instant time);

        void deleteTimer(Instant time);
    }
}
