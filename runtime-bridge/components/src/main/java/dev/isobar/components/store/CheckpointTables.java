package dev.isobar.components.store;

import dev.isobar.api.StateStore;
import dev.isobar.api.StateStore.Changes;
import dev.isobar.components.sql.Database;
import dev.isobar.components.sql.OwnTable;
import dev.isobar.components.sql.Statements;
import dev.isobar.components.sql.Transactions;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A row for each partition, with its version, and a row for each entry. Every change first locks the partition's row. */
final class CheckpointTables {
    private static final List<OwnTable> TABLES = List.of(
            new OwnTable("isobar_checkpoints", "name VARCHAR(400) PRIMARY KEY, version VARCHAR(64) NOT NULL"),
            new OwnTable(
                    "isobar_checkpoint_entries",
                    "name VARCHAR(400), id VARCHAR(64), data BYTEA NOT NULL, PRIMARY KEY (name, id)"));

    private static final String CREATE = "INSERT INTO isobar_checkpoints (version, name) VALUES (?, ?)";
    private static final String ADVANCE = "UPDATE isobar_checkpoints SET version = ? WHERE name = ? AND version = ?";

    /**
     * A single statement, so that it takes one round trip and a frozen worker holds no lock. Each entry to remove is looked
     * up separately, because for a list of ids the planner scans the whole partition.
     */
    private static final String REPLACE_IN_POSTGRES = """
            WITH won AS (%s RETURNING name),
            removed AS (
              DELETE FROM isobar_checkpoint_entries WHERE ctid = ANY (ARRAY(
                SELECT (SELECT ctid FROM isobar_checkpoint_entries WHERE name = won.name AND id = gone.id)
                FROM won, unnest(CAST(? AS VARCHAR[])) AS gone (id)))),
            written AS (
              INSERT INTO isobar_checkpoint_entries (name, id, data)
              SELECT name, id, data FROM won, unnest(CAST(? AS VARCHAR[]), CAST(? AS BYTEA[])) AS entry (id, data)
              ON CONFLICT (name, id) DO UPDATE SET data = excluded.data)
            SELECT name FROM won""";

    private static final String CREATE_IN_POSTGRES = REPLACE_IN_POSTGRES.formatted(CREATE + " ON CONFLICT DO NOTHING");
    private static final String ADVANCE_IN_POSTGRES = REPLACE_IN_POSTGRES.formatted(ADVANCE);
    private static final String DUPLICATE_KEY = "23505";
    private static final int FETCH_SIZE = 1_000;

    private final Connection connection;
    private final Statements sql;
    private final boolean postgres;
    private final Transactions transactions;

    CheckpointTables(Connection connection, Database database) throws SQLException, IOException {
        String product = connection.getMetaData().getDatabaseProductName();
        if (!product.equals("PostgreSQL") && !product.equals("H2")) {
            throw new IOException("The state store at " + database.url() + " is " + product
                    + ". Name a PostgreSQL or H2 database, a Redis server or a shared folder");
        }
        for (OwnTable table : TABLES) {
            table.createIfAbsent(connection, database);
        }
        this.connection = connection;
        this.sql = new Statements(connection);
        this.postgres = product.equals("PostgreSQL");
        this.transactions = new Transactions(connection);
    }

    Optional<String> version(String partition) throws SQLException {
        connection.setAutoCommit(postgres);
        List<String> versions =
                sql.query("SELECT version FROM isobar_checkpoints WHERE name = ?", row -> row.getString(1), partition);
        if (!postgres) {
            transactions.commit();
        }
        return versions.stream().findFirst();
    }

    Map<String, byte[]> load(String partition) throws SQLException {
        return select("id NOT LIKE ?", partition, List.of(StateStore.BULK + "%"));
    }

    Map<String, byte[]> read(String partition, List<String> ids) throws SQLException {
        return select("id IN (" + String.join(", ", Collections.nCopies(ids.size(), "?")) + ")", partition, ids);
    }

    private Map<String, byte[]> select(String condition, String partition, List<String> values) throws SQLException {
        // PostgreSQL's driver fetches in pages only within a transaction.
        connection.setAutoCommit(false);
        Map<String, byte[]> entries = new HashMap<>();
        try (PreparedStatement select = sql.prepare(
                "SELECT id, data FROM isobar_checkpoint_entries WHERE name = ? AND " + condition,
                Stream.concat(Stream.of(partition), values.stream()).toArray())) {
            select.setFetchSize(FETCH_SIZE);
            try (ResultSet rows = select.executeQuery()) {
                while (rows.next()) {
                    entries.put(rows.getString(1), rows.getBytes(2));
                }
            }
        }
        connection.commit();
        return entries;
    }

    /** Returns whether this call made the change. */
    boolean replace(String partition, Optional<String> expected, String next, Changes changes) throws SQLException {
        connection.setAutoCommit(postgres);
        List<String> versioning =
                expected.isPresent() ? List.of(next, partition, expected.get()) : List.of(next, partition);
        if (postgres) {
            return replaceAtOnce(expected.isPresent() ? ADVANCE_IN_POSTGRES : CREATE_IN_POSTGRES, versioning, changes);
        }
        if (!setVersion(expected.isPresent() ? ADVANCE : CREATE, versioning)) {
            connection.rollback();
            return false;
        }
        merge(partition, changes);
        transactions.commit();
        return true;
    }

    private boolean replaceAtOnce(String statement, List<String> versioning, Changes changes) throws SQLException {
        List<Map.Entry<String, byte[]>> written = List.copyOf(changes.written().entrySet());
        List<Object> values = new ArrayList<>(versioning);
        values.add(changes.removed().toArray(String[]::new));
        values.add(written.stream().map(Map.Entry::getKey).toArray(String[]::new));
        values.add(written.stream().map(Map.Entry::getValue).toArray(byte[][]::new));
        return !sql.query(statement, won -> won.getString(1), values.toArray()).isEmpty();
    }

    private boolean setVersion(String statement, List<String> versioning) throws SQLException {
        try {
            return sql.update(statement, versioning.toArray()) > 0;
        } catch (SQLException e) {
            if (!DUPLICATE_KEY.equals(e.getSQLState())) {
                throw e;
            }
            return false;
        }
    }

    private void merge(String partition, Changes changes) throws SQLException {
        try (PreparedStatement remove =
                        sql.prepare("DELETE FROM isobar_checkpoint_entries WHERE name = ? AND id = ?", partition);
                PreparedStatement write = sql.prepare(
                        "MERGE INTO isobar_checkpoint_entries (name, id, data) KEY (name, id) VALUES (?, ?, ?)",
                        partition)) {
            for (String id : changes.removed()) {
                remove.setString(2, id);
                remove.addBatch();
            }
            for (Map.Entry<String, byte[]> entry : changes.written().entrySet()) {
                write.setString(2, entry.getKey());
                write.setBytes(3, entry.getValue());
                write.addBatch();
            }
            remove.executeBatch();
            write.executeBatch();
        }
    }

    /** Returns whether there was such a partition. */
    boolean delete(String partition) throws SQLException {
        connection.setAutoCommit(false);
        // With no row to lock, any entries are those of a partition that is being created.
        boolean found = sql.update("DELETE FROM isobar_checkpoints WHERE name = ?", partition) > 0;
        if (found) {
            sql.update("DELETE FROM isobar_checkpoint_entries WHERE name = ?", partition);
        }
        transactions.commit();
        return found;
    }
}
