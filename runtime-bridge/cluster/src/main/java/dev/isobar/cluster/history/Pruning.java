package dev.isobar.cluster.history;

import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Deletes what has expired and, past the limit of size, what is oldest. */
final class Pruning {
    private static final Duration INTERVAL = Duration.ofMinutes(1);
    private static final int BATCH = 50;

    private final long mostBytes;
    private Instant last = Instant.EPOCH;

    Pruning(long mostBytes) {
        this.mostBytes = mostBytes;
    }

    void prune(Sql sql, Instant now) throws SQLException, IOException {
        if (Duration.between(last, now).abs().compareTo(INTERVAL) >= 0) {
            last = now;
            sql.run("DELETE FROM moment WHERE expires < ?", now);
            deleteEvents(sql, now.minus(Retention.LONGEST));
            sql.run(
                    "DELETE FROM subject WHERE NOT EXISTS (SELECT 1 FROM moment WHERE subject = subject.id) AND NOT EXISTS (SELECT 1 FROM mark WHERE subject = subject.id)");
        }
        while ((sql.pragma("page_count") - sql.pragma("freelist_count")) * sql.pragma("page_size") > mostBytes) {
            // Rows are numbered in the order of their arrival.
            Optional<Instant> cut =
                    sql.all("SELECT at FROM moment ORDER BY id LIMIT " + BATCH, row -> Sql.instant(row, 1)).stream()
                            .max(Instant::compareTo);
            sql.run("DELETE FROM moment WHERE id IN (SELECT id FROM moment ORDER BY id LIMIT " + BATCH + ")");
            deleteEvents(sql, cut.orElse(now));
            if (cut.isEmpty()) {
                return;
            }
        }
    }

    private static void deleteEvents(Sql sql, Instant before) throws SQLException {
        // The condition on subject lets SQLite use the index.
        sql.run("DELETE FROM mark WHERE subject IN (SELECT id FROM subject) AND at < ?", before);
    }
}
