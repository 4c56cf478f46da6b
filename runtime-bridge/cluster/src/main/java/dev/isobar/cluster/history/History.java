package dev.isobar.cluster.history;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveTopology;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * The history in one folder. Recording never blocks or throws: a background thread writes, and {@link #fault()} reports
 * its failures. Every other call blocks. The database is opened only when first needed.
 */
public final class History implements AutoCloseable {
    public static final Instant END_OF_TIME = Instant.ofEpochMilli(Long.MAX_VALUE);
    private static final long MOST_BYTES = 256 << 20;
    private static final int MOST_WAITING = 100;
    private static final Duration LONGEST_CLOSE = Duration.ofSeconds(15);

    private final HistoryDatabase database;
    private final Pruning pruning;
    private final Semaphore queueSlots = new Semaphore(MOST_WAITING);
    private final ExecutorService writer = Executors.newSingleThreadExecutor(work -> {
        Thread thread = new Thread(work, "isobar-history");
        thread.setDaemon(true);
        return thread;
    });
    private volatile Optional<String> fault = Optional.empty();

    interface Entry {
        void addTo(HistoryWriter writer) throws SQLException, IOException;
    }

    private interface Query<T> {
        T of(HistoryReader reader) throws SQLException, IOException;
    }

    public History(Path folder) {
        this(folder, MOST_BYTES);
    }

    History(Path folder, long mostBytes) {
        database = new HistoryDatabase(folder);
        pruning = new Pruning(mostBytes);
    }

    public Recording record(HistoryKey historyKey) {
        return new Recording(this, historyKey);
    }

    /** Adds an event. If a recording detects the same event, it is stored once. */
    public void mark(HistoryKey historyKey, HistoryEvent event) {
        write(historyKey, 0, event.at(), writer -> writer.add(event));
    }

    /** Why the last write failed; empty if it succeeded. */
    public Optional<String> fault() {
        return fault;
    }

    /** Waits until all that was recorded so far has been written, or has failed. */
    public void flush() {
        CompletableFuture.runAsync(() -> {}, writer).join();
    }

    /** The histories that have moments, the most recent first. */
    public List<StoredHistory> subjects() throws ClusterException {
        return database.read(sql -> sql.all(
                        """
                        SELECT cluster, topology, (SELECT min(at) FROM moment WHERE subject = subject.id),
                          (SELECT max(at) FROM moment WHERE subject = subject.id) AS latest
                        FROM subject WHERE latest IS NOT NULL ORDER BY latest DESC""",
                        row -> new StoredHistory(
                                new HistoryKey(row.getString(1), row.getString(2)),
                                Sql.instant(row, 3),
                                Sql.instant(row, 4))))
                .orElse(List.of());
    }

    /** Every history, also one that has only events, as of a topology that was deployed and never watched. */
    public List<HistoryKey> keys() throws ClusterException {
        return database.read(sql -> sql.all(
                        "SELECT cluster, topology FROM subject WHERE id IN (SELECT subject FROM mark UNION SELECT subject FROM moment)",
                        row -> new HistoryKey(row.getString(1), row.getString(2))))
                .orElse(List.of());
    }

    /** The last moment at or before the time, or else the first of all. A moment's time is that of its reading. */
    public Optional<LiveTopology> upTo(HistoryKey historyKey, Instant time) throws ClusterException {
        return ask(historyKey, Optional.empty(), reader -> {
            Optional<Instant> at = reader.upTo(time);
            return reader.moment(at.isPresent() ? at : reader.from(time));
        });
    }

    /** The first moment at or after the time, or else the last of all. */
    public Optional<LiveTopology> from(HistoryKey historyKey, Instant time) throws ClusterException {
        return ask(historyKey, Optional.empty(), reader -> {
            Optional<Instant> at = reader.from(time);
            return reader.moment(at.isPresent() ? at : reader.upTo(time));
        });
    }

    /** One page of moments, oldest first, with no recent samples. */
    public List<LiveTopology> after(HistoryKey historyKey, Instant time, int most) throws ClusterException {
        return ask(historyKey, List.of(), reader -> reader.momentsAfter(time, most));
    }

    /** Each component's rates over a period, evenly sampled. A gap in the recording is a sample with unknown rates. */
    public Map<String, List<LiveComponent.Sample>> trends(HistoryKey historyKey, Instant from, Instant to)
            throws ClusterException {
        return ask(historyKey, Map.of(), reader -> reader.trends(from, to));
    }

    /** Summarises a period of at most about this length: the latest, or the period {@code around} a given time. */
    public Optional<HistorySummary> overview(HistoryKey historyKey, Duration length, Optional<Instant> around)
            throws ClusterException {
        return ask(historyKey, Optional.empty(), reader -> reader.overview(length, around));
    }

    /** The latest events at or after {@code from}, oldest first. */
    public List<HistoryEvent> events(HistoryKey historyKey, Instant from, int most) throws ClusterException {
        return ask(historyKey, List.of(), reader -> reader.events(from, most));
    }

    /** Deletes one history, and frees its disk space. */
    public void forget(HistoryKey historyKey) throws ClusterException {
        flush();
        database.write(sql -> {
            sql.run("PRAGMA secure_delete = ON");
            sql.run(
                    "DELETE FROM subject WHERE cluster = ? AND topology = ?",
                    historyKey.cluster(),
                    historyKey.topology());
            return historyKey;
        });
        database.close();
    }

    /** Waits for what is still to be written. */
    @Override
    public void close() {
        // A run that Ctrl+C has ended still gets its last moment.
        boolean interrupted = Thread.interrupted();
        writer.shutdown();
        try {
            if (writer.awaitTermination(LONGEST_CLOSE.toMillis(), TimeUnit.MILLISECONDS)) {
                database.close();
            }
        } catch (InterruptedException e) {
            interrupted = true;
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    void write(HistoryKey historyKey, long recorderId, Instant now, Entry entry) {
        if (!queueSlots.tryAcquire()) {
            fault = fault.or(() -> Optional.of("The disk is too slow for the history, which misses some moments."));
            return;
        }
        try {
            writer.execute(() -> {
                try {
                    fault = database.write(sql -> {
                        entry.addTo(HistoryWriter.of(sql, historyKey, recorderId));
                        pruning.prune(sql, now);
                        return Optional.empty();
                    });
                } catch (ClusterException failure) {
                    fault = Optional.of("Nothing is being recorded. " + failure.getMessage());
                } finally {
                    queueSlots.release();
                }
            });
        } catch (RejectedExecutionException closed) {
            queueSlots.release();
        }
    }

    private <T> T ask(HistoryKey historyKey, T nothing, Query<T> query) throws ClusterException {
        return database.read(sql -> query.of(HistoryReader.of(sql, historyKey))).orElse(nothing);
    }
}
