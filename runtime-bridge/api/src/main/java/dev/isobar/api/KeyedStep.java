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
 * A step that remembers something for each key. Each record is applied once, whatever fails. An exception rejects the
 * record, and undoes what that call did to the state, the timers and the output.
 */
public interface KeyedStep extends Serializable {
    /** The stream of rows that came after event time had passed them. */
    String LATE = "late";

    /** The fields of what it emits on the default stream. */
    List<String> fields();

    /** The fields of each of its other streams, by name. The errors stream is the host's. */
    default Map<String, List<String>> namedStreams() {
        return Map.of();
    }

    /** The input fields whose values make a key. With none, all rows share one. */
    List<String> key();

    /**
     * With an event time, a key's rows and timers come in the order of their times, once the watermark has passed them.
     * Without one, rows come as they arrive, which a replay can change, and there are no timers.
     */
    default Optional<EventTime> eventTime() {
        return Optional.empty();
    }

    /** Called once, before the first row. */
    default void open(Task task) throws IOException {}

    void apply(Row row, Context context) throws Exception;

    /** Called after the key's rows with that time or an earlier one. The end of a finite input fires all timers. */
    default void onTimer(Instant time, Context context) throws Exception {}

    /**
     * What tells one of a key's results from its others. After a rollback, a sink that only adds rows passes over the
     * results that it has already.
     */
    default List<?> identity(List<?> result) {
        return result;
    }

    /**
     * Which field has a row's time. A row that is late goes to the stream {@link #LATE} where the step lists that, with
     * the input's fields, and it is wired. Otherwise it is rejected.
     *
     * @param lateness how far behind the newest time of its split a row may be
     */
    record EventTime(String field, Duration lateness) implements Serializable {}

    /**
     * One key, during one call. A value, in the state or in a result, is null, a String, Long, Integer, Double, Boolean or
     * Instant, or a List or Map of values. Lists and maps are copied, so put one again after changing it.
     */
    interface Context extends Step.Output {
        /** The values of {@link KeyedStep#key()}. */
        List<?> key();

        /** Null where the key has no value of this name. */
        <T> @Nullable T get(String name, Class<T> type);

        /** Null removes the value. */
        void put(String name, @Nullable Object value);

        /** Forgets the key's values. Its timers stay. */
        void clear();

        /** Forgets the key's values this long from now, by the worker's clock, in place of any earlier such call. */
        void clearAfter(Duration time);

        /** A key has at most one timer for each millisecond. */
        void setTimer(Instant time);

        void deleteTimer(Instant time);
    }
}
