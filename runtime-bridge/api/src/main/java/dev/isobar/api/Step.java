package dev.isobar.api;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A function from one row to any number of rows. Its host calls it from one thread. */
public interface Step extends Serializable {
    String DEFAULT_STREAM = "default";

    /** The fields of what it emits on the default stream. */
    List<String> fields();

    /** The fields of each of its other streams, by name. The errors stream is the host's. */
    default Map<String, List<String>> namedStreams() {
        return Map.of();
    }

    /** Called once, before the first row. A failure ends the worker, so what can fail for a while belongs later. */
    default void open(Task task) throws IOException {}

    /** Handles one row. An exception rejects that row, and no other. */
    void apply(Row row, Output out) throws Exception;

    /** Emits what it has held back, once its input has ended. Only a host with no clock, such as a preview, calls it. */
    default void finish(Output out) {}

    /** Not called when a worker is killed. */
    default void close() throws IOException {}

    /** Takes the values of each new row, in a list that is then the host's to change. */
    @FunctionalInterface
    interface Output {
        void emit(String stream, List<@Nullable Object> values);

        default void emit(List<@Nullable Object> values) {
            emit(DEFAULT_STREAM, values);
        }
    }
}
