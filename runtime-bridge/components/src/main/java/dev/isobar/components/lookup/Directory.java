package dev.isobar.components.lookup;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import dev.isobar.api.Task;
import dev.isobar.components.format.WantedFields;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a lookup finds its answers. */
public interface Directory extends Serializable {
    /** Called for the first key, and again after any failure. */
    Connection open(Task task, WantedFields wanted) throws IOException;

    /** An open directory. */
    interface Connection extends Closeable {
        /** The values of the wanted fields, for a key with no null in it. */
        Optional<List<@Nullable Object>> find(Row key) throws IOException, BadValueException;

        @Override
        default void close() throws IOException {}
    }
}
