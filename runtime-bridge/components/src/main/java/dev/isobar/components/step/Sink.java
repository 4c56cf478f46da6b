package dev.isobar.components.step;

import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/** Where rows end up. Its host calls it from one thread, which may block for as long as it takes. */
public interface Sink extends Serializable {
    /** Called at the start, and again after any failure. */
    Writer open(Task task) throws IOException;

    /** An open sink. */
    interface Writer extends Closeable {
        /** Returns once the rows are written, since they are then acked. */
        void write(List<Row> rows) throws IOException;

        @Override
        default void close() throws IOException {}
    }
}
