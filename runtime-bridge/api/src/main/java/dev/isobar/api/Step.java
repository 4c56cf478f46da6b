package dev.isobar.api;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A stateless function from one row to any number of rows. The engine anchors and acks for it, and calls it from one thread at a time. */
@PublicApi
public interface Step extends Serializable {
    String DEFAULT_STREAM = "default";

    /** The names of the fields that this step emits on the default stream. */
    List<String> fields();

    /** The field names of each further output stream, by stream name. The engine adds the errors stream itself. */
    default Map<String, List<String>> namedStreams() {
        return Map.of();
    }

    /**
     * Called once in each task, before the first row. An exception ends the worker, so connect to services later, or
     * implement {@link Lookup}.
     */
    default void open(Task task) throws IOException {}

    /**
     * Handles one row. An exception rejects only that row, unless it shows an outage: a plain {@link IOException} or a
     * network error has the row replayed.
     */
    void apply(Row row, Output out) throws Exception;

    /** Emits any rows that the step has held back, at the end of the input. Called only outside Storm, as in a preview. */
    default void finish(Output out) {}

    /** Releases resources. Not called when a worker is killed. */
    default void close() throws IOException {}

    /** Takes the values of each output row. The list belongs to the engine from then on, and must not be changed. */
    @FunctionalInterface
    interface Output {
        void emit(String stream, List<@Nullable Object> values);

        default void emit(List<@Nullable Object> values) {
            emit(DEFAULT_STREAM, values);
        }
    }
}
