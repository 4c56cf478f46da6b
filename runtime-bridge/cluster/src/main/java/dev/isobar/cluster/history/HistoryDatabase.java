package dev.isobar.cluster.history;

import dev.isobar.cluster.failure.Causes;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.PollingDeadline;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/**
 * The SQLite file, its schema and its failures. It is opened when first needed, and again after a failure. The table
 * {@code subject} holds {@link HistoryKey}s, {@code mark} holds {@link HistoryEvent}s, and {@code moment} holds
 * readings. The column {@code witness} is the id of the {@link Recording} that wrote the row.
 */
final class HistoryDatabase {
    private static final int VERSION = 1;
    private static final int APPLICATION_ID = 0x49736f62;
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

    private static final List<String> SCHEMA = List.of(
            "CREATE TABLE subject (id INTEGER PRIMARY KEY, cluster TEXT NOT NULL, topology TEXT NOT NULL, UNIQUE (cluster, topology))",
            """
            CREATE TABLE moment (
              id INTEGER PRIMARY KEY, subject INTEGER NOT NULL REFERENCES subject ON DELETE CASCADE, at INTEGER NOT NULL,
              run TEXT NOT NULL, witness INTEGER NOT NULL, pinned INTEGER NOT NULL, expires INTEGER NOT NULL,
              flow REAL, troubled INTEGER NOT NULL, resumes INTEGER NOT NULL, rates BLOB NOT NULL, rest BLOB NOT NULL)""",
            "CREATE INDEX moment_by_time ON moment (subject, at, flow, troubled, resumes)",
            "CREATE INDEX moment_by_expiry ON moment (expires)",
            """
            CREATE TABLE mark (
              id INTEGER PRIMARY KEY, subject INTEGER NOT NULL REFERENCES subject ON DELETE CASCADE, at INTEGER NOT NULL,
              kind TEXT NOT NULL, run TEXT NOT NULL, detail TEXT NOT NULL, own INTEGER NOT NULL, witness INTEGER NOT NULL)""",
            "CREATE INDEX mark_by_time ON mark (subject, at)",
            "PRAGMA application_id = " + APPLICATION_ID,
            "PRAGMA user_version = " + VERSION);

    private final Path folder;
    private final Path file;
    private @Nullable Sql open;
    private @Nullable ClusterException damage;

    interface Work<T> {
        T in(Sql sql) throws SQLException, IOException;
    }

    HistoryDatabase(Path folder) {
        this.folder = folder.toAbsolutePath();
        file = this.folder.resolve("history.db");
    }

    /** Empty where nothing has ever been recorded. */
    synchronized <T> Optional<T> read(Work<T> work) throws ClusterException {
        return Files.exists(file) ? Optional.of(transact("BEGIN", work)) : Optional.empty();
    }

    synchronized <T> T write(Work<T> work) throws ClusterException {
        return transact("BEGIN IMMEDIATE", work);
    }

    /** Closing is also what rolls a failed transaction back, and what folds the write-ahead log into the file. */
    synchronized void close() {
        try {
            if (open != null) {
                open.connection().close();
            }
        } catch (SQLException ignored) {
            // What was committed is in the log, which the next connection reads.
        } finally {
            open = null;
        }
    }

    private <T> T transact(String begin, Work<T> work) throws ClusterException {
        if (!Files.exists(file)) {
            close();
            damage = null;
        }
        if (damage != null) {
            throw damage;
        }
        try {
            Sql sql = open == null ? connect() : open;
            sql.run(begin);
            checkVersion(sql);
            T result = work.in(sql);
            sql.run("COMMIT");
            return result;
        } catch (ClusterException refusal) {
            close();
            throw refusal;
        } catch (SQLException | IOException | RuntimeException | LinkageError failure) {
            close();
            throw explain(failure);
        }
    }

    private Sql connect() throws SQLException, IOException, ClusterException {
        createPrivately();
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout((int) LONGEST_WAIT.toMillis());
        config.enforceForeignKeys(true);
        Sql sql = new Sql(config.createConnection("jdbc:sqlite:" + file.toUri()));
        open = sql;
        if (isBlank(sql)) {
            sql.run("PRAGMA auto_vacuum = FULL");
            sql.run("BEGIN IMMEDIATE");
            for (String statement : isBlank(sql) ? SCHEMA : List.<String>of()) {
                sql.run(statement);
            }
            sql.run("COMMIT");
        }
        checkVersion(sql);
        useWriteAheadLog(sql);
        sql.run("PRAGMA synchronous = NORMAL");
        sql.run("PRAGMA journal_size_limit = " + (4 << 20));
        return sql;
    }

    /** Retries, because SQLite's busy time-out does not cover this pragma, and two new processes can run it at once. */
    private static void useWriteAheadLog(Sql sql) throws SQLException, IOException {
        PollingDeadline deadline = new PollingDeadline(LONGEST_WAIT);
        while (true) {
            try {
                sql.run("PRAGMA journal_mode = WAL");
                return;
            } catch (SQLException failure) {
                try {
                    if (!is(failure, SQLiteErrorCode.SQLITE_BUSY) || !deadline.pause()) {
                        throw failure;
                    }
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                    throw failure;
                }
            }
        }
    }

    /** SQLite gives its other files the permissions of this one. On Windows they all have those of the user's folder. */
    private void createPrivately() throws IOException {
        Files.createDirectories(folder);
        if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
            try {
                Files.createFile(
                        file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            } catch (FileAlreadyExistsException ignored) {
                // An earlier process made it.
            }
        }
    }

    private static boolean isBlank(Sql sql) throws SQLException, IOException {
        return sql.pragma("user_version") == 0
                && sql.first("SELECT 1 FROM sqlite_schema", row -> true).isEmpty();
    }

    private void checkVersion(Sql sql) throws SQLException, IOException, ClusterException {
        if (sql.pragma("application_id") != APPLICATION_ID) {
            throw new ClusterException(
                    "%s is not Isobar's history. Move the folder %s away to start one.".formatted(file, folder));
        }
        long version = sql.pragma("user_version");
        if (version > VERSION) {
            throw new ClusterException(
                    "%s was written by a newer Isobar (format %d), and is left as it is. Update Isobar to use it."
                            .formatted(file, version));
        }
    }

    private ClusterException explain(Throwable failure) {
        if (is(failure, SQLiteErrorCode.SQLITE_CORRUPT)
                || is(failure, SQLiteErrorCode.SQLITE_NOTADB)
                || failure instanceof ZipException
                || failure instanceof EOFException) {
            damage = new ClusterException(
                    "%s is damaged, and is left as it is. Move the folder %s away to start a new history."
                            .formatted(file, folder),
                    failure);
            return damage;
        }
        String reason = is(failure, SQLiteErrorCode.SQLITE_FULL)
                ? "the disk is full"
                : is(failure, SQLiteErrorCode.SQLITE_IOERR)
                        ? "the disk refused, and may be full"
                        : is(failure, SQLiteErrorCode.SQLITE_BUSY)
                                ? "another program has it locked"
                                : Causes.describe(failure);
        return new ClusterException("Cannot use %s: %s. What it holds is kept.".formatted(file, reason), failure);
    }

    private static boolean is(Throwable failure, SQLiteErrorCode code) {
        return failure instanceof SQLException sql && (sql.getErrorCode() & 0xff) == code.code;
    }
}
