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
    OptionalDouble rate();

    /** Opens the part of the input that belongs to this task. */
    Records open(Task task) throws IOException;

    /** An open source. */
    interface Records extends Closeable {
        /** Empty at the end of the input. */
        Optional<Item> next() throws IOException;
    }

    /** One record, whether or not it could be read. */
    sealed interface Item {}

    record Good(Origin origin, List<@Nullable Object> values) implements Item {}

    record Bad(Origin origin, String reason, String text) implements Item {}
}
