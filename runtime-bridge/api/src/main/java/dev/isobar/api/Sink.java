package dev.isobar.api;

import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** Where rows end up. Its host calls it from one thread, which may block for as long as it takes. */
public interface Sink extends Serializable {
    /** Called at the start, and again after any failure. For exact results it returns a {@link TransactionalWriter}. */
    Writer open(Task task) throws IOException;

    /** The most rows in one write. */
    default int maxBatch() {
        return 10_000;
    }

    /**
     * The fields by which a row replaces an earlier one: empty where every row is added, and a list of no fields where
     * each row replaces all before it. The host then writes no row that is older than one it has written for that key.
     */
    default Optional<List<String>> upsertKey() {
        return Optional.empty();
    }

    /** The fields by which rows are dealt to its tasks, if any. */
    default Optional<List<String>> routingKey() {
        return upsertKey();
    }

    /** An open sink. */
    interface Writer extends Closeable {
        /**
         * Returns once each row is written or refused, since they are then acked.
         *
         * @throws IOException where no row is to blame, so that all of them are to be tried again
         */
        List<Refusal> write(List<Row> rows) throws IOException;

        /** What the host calls. Each row, by its index, has a key that no other has and that its repeats share. */
        default List<Refusal> write(List<Row> rows, IntFunction<String> idempotencyKey) throws IOException {
            return write(rows);
        }

        @Override
        default void close() throws IOException {}
    }

    /**
     * Commits a batch's number together with its rows. The host notes in its checkpoint which records are in a batch
     * before it is written, and learns from that number whether it was. Where there are no checkpoints, as with no ackers,
     * the host calls {@link #write} and never these methods.
     */
    interface TransactionalWriter extends Writer {
        /**
         * Stops every earlier holder of this name from committing, and returns the number of the last batch that was
         * committed under it, or 0. The host also claims the names of the tasks that it takes over from, and its own last.
         * A name has up to 200 of A-Z, a-z, 0-9, dots, _ and -.
         */
        long claim(String name) throws IOException;

        /**
         * Commits all the rows, in their order, and the number, under the name that was claimed last. Or it commits
         * nothing, and returns at least one refusal. It fails if the name has since been claimed by another.
         */
        List<Refusal> commit(long batch, List<Row> rows) throws IOException;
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
