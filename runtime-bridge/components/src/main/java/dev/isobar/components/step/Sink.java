package dev.isobar.components.step;

import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/** Where rows end up. Its host calls it from one thread, which may block for as long as it takes. */
public interface Sink extends Serializable {
    /** Called at the start, and again after any failure. */
    Writer open(Task task) throws IOException;

    /** The most rows in one write. */
    default int maxBatch() {
        return 1_000;
    }

    /** An open sink. */
    interface Writer extends Closeable {
        /**
         * Returns once each row is written or refused, since they are then acked.
         *
         * @throws IOException where no row is to blame, so that all of them are to be tried again
         */
        List<Refusal> write(List<Row> rows) throws IOException;

        @Override
        default void close() throws IOException {}
    }

    /** A failure that may be the row's or the service's. Only a sink that writes one row at a time throws it. */
    final class UnclearFailure extends IOException {
        private static final long serialVersionUID = 1;

        public UnclearFailure(String message) {
            super(message);
        }
    }

    /** A row that the service will never take, by its index among those of one write. */
    record Refusal(int row, String reason) {}
}
