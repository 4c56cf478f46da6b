package dev.isobar.api;

import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/**
 * Writes rows to an external system. The engine batches the rows, retries while the system is down, and acks them once they
 * are written. It calls the sink from one thread, which may block for as long as needed.
 */
@PublicApi
public interface Sink extends Serializable {
    /**
     * Opens a writer. Called at the start, and again after any failure. Return a {@link TransactionalWriter} to have each
     * row written exactly once; a plain {@link Writer} may get a row again after a crash.
     */
    Writer open(Task task) throws IOException;

    /** The largest number of rows in one write. */
    default int maxBatch() {
        return 10_000;
    }

    /**
     * The fields by which a row replaces an earlier row. The engine never writes a row that is older than one it has
     * already written for the same key.
     *
     * @return {@code Optional.empty()} for an append-only sink, or an empty list if each row replaces all earlier rows
     */
    default Optional<List<String>> upsertKey() {
        return Optional.empty();
    }

    /** The fields by which rows are partitioned among the sink's tasks, if any. */
    default Optional<List<String>> routingKey() {
        return upsertKey();
    }

    /** An open connection to the sink's system. */
    interface Writer extends Closeable {
        /**
         * Writes a batch. Must return only once each row is written or refused, because the engine then acks them all.
         *
         * @return the rows that the system will never accept, which become dead letters
         * @throws IOException if the failure is no row's fault; the engine then retries the whole batch
         */
        List<Refusal> write(List<Row> rows) throws IOException;

        /**
         * The method that the engine calls. Override it if the system can drop repeats by an idempotency key.
         *
         * @param idempotencyKey gives, for a row's index, a key that is unique to the row and the same on every retry
         */
        default List<Refusal> write(List<Row> rows, IntFunction<String> idempotencyKey) throws IOException {
            return write(rows);
        }

        /**
         * False only if the system has no row with this row's {@link Sink#upsertKey}. A re-driven record is rejected where it
         * could replace a newer row.
         */
        default boolean mayHave(Row row) throws IOException {
            return true;
        }

        @Override
        default void close() throws IOException {}
    }

    /**
     * A writer that commits each batch atomically together with the batch's number.
     *
     * <p>Before a commit, the engine checkpoints which records are in the batch. After a crash it calls {@link #claim}, and
     * learns from the returned number whether that batch was committed. In a topology without checkpoints, such as one with
     * no ackers, the engine calls only {@link #write}.
     */
    interface TransactionalWriter extends Writer {
        /**
         * Takes over a writer name and fences off its earlier holders, so that their commits fail from now on. A task first
         * claims the names of the tasks that it takes over from, and then its own.
         *
         * @param name up to 200 characters from A-Z, a-z, 0-9, dot, _ and -
         * @return the number of the last batch committed under this name, or 0 if there is none
         */
        long claim(String name) throws IOException;

        /**
         * Atomically commits the rows, in order, and the batch number, under the name that was claimed last.
         *
         * @return an empty list on success; otherwise at least one refusal, and nothing has been committed
         * @throws IOException if the system is down, or another writer has claimed the name since
         */
        List<Refusal> commit(long batch, List<Row> rows) throws IOException;
    }

    /**
     * A failure that may be the fault of either the row or the service, such as HTTP 500. The engine finds out which by
     * trying other rows. Throw it only from a sink whose {@link Sink#maxBatch} is 1.
     */
    final class UnclearFailure extends IOException {
        private static final long serialVersionUID = 1;

        public UnclearFailure(String message) {
            super(message);
        }
    }

    /**
     * A row that the system will never accept.
     *
     * @param row the row's index in the batch
     */
    record Refusal(int row, String reason) {}
}
