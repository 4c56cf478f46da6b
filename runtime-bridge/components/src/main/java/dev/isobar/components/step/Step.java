package dev.isobar.components.step;

import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A function from one row to any number of rows. */
public interface Step extends Serializable {
    /** The fields of what it emits. */
    List<String> fields();

    /**
     * Handles one row. An exception rejects that row, and no other.
     *
     * @param out takes the values of each new row, in a list that is then the host's to change
     */
    void apply(Row row, Consumer<List<@Nullable Object>> out) throws Exception;
}
