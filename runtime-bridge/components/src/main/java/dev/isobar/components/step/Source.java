package dev.isobar.components.step;

import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Where records come from. */
public interface Source extends Serializable {
    List<String> fields();

    /** The most records a second, over all tasks together. */
    default OptionalDouble rate() {
        return OptionalDouble.empty();
    }

    /** How often a record that fails or times out is sent again before it is rejected. */
    default int maxReplays() {
        return 10;
    }

    /** Whether each task reads the same finite records in the same order every time, and so can resume by number. */
    default boolean repeatable() {
        return false;
    }

    /** Opens the part of the input that belongs to this task. */
    Records open(Task task) throws IOException;

    /** An open source. Its host calls it from the thread that also handles acks, so it must not wait. */
    interface Records extends Closeable {
        /** Empty at the end of the input. */
        Optional<Item> next() throws IOException;

        /** Passes over this many records of a repeatable source. */
        default void skip(long records) throws IOException {
            for (long left = records; left > 0; left--) {
                next();
            }
        }

        /** The record has been acked or rejected, so it need not come again. A preview never calls this. */
        default void done(Origin origin) {}

        /** Whether a part of the input, such as a partition, has records waiting and has not had its turn. They may be the earliest. */
        default boolean hasPartBehind() {
            return false;
        }
    }

    /** One record, whether or not it could be read, or the reason why there is none. */
    sealed interface Item {}

    record Good(Origin origin, List<@Nullable Object> values) implements Item {}

    record Bad(Origin origin, String reason, String text) implements Item {}

    /** No record has arrived yet. */
    record Idle() implements Item {}

    /** The source's service has gone away. It says so once, and goes on trying. */
    record Outage(Exception failure) implements Item {}
}
