package dev.isobar.components.store;

import dev.isobar.api.Store;
import dev.isobar.api.Task;
import dev.isobar.components.service.Service;
import dev.isobar.components.sql.Database;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One row for each entry, in the table {@code isobar_state}, which it creates. */
public record SqlStore(Database database) implements Store {
    private static final String CREATE = "CREATE TABLE IF NOT EXISTS isobar_state ("
            + "task VARCHAR(1000) NOT NULL, id VARCHAR(64) NOT NULL, data BYTEA NOT NULL, PRIMARY KEY (task, id))";
    private static final int FETCH_SIZE = 1_000;

    private interface Transaction {
        void run(Connection connection) throws SQLException, IOException;
    }

    @Override
    public Entries open(Task task) throws IOException {
        Rows rows = new Rows(database, Claim.to(task));
        Changes claim = new Changes(Map.of(Claim.OWNER, rows.claim.tokenBytes()), Set.of());
        try {
            rows.commit(connection -> {
                try (Statement create = connection.createStatement()) {
                    create.execute(CREATE);
                }
                rows.write(connection, claim);
            });
        } catch (IOException creating) {
            // Another task may have made the table at the same moment, or this user may only use it.
            try {
                rows.commit(connection -> rows.write(connection, claim));
            } catch (IOException again) {
                creating.addSuppressed(again);
                throw creating;
            }
        }
        return rows;
    }

    private static final class Rows implements Entries {
        private final Database database;
        private final Claim claim;
        private @Nullable Connection open;

        Rows(Database database, Claim claim) {
            this.database = database;
            this.claim = claim;
        }

        @Override
        public Map<String, byte[]> load() throws IOException {
            Map<String, byte[]> entries = new HashMap<>();
            commit(connection -> {
                try (PreparedStatement select =
                        prepare(connection, "SELECT id, data FROM isobar_state WHERE task = ?")) {
                    select.setFetchSize(FETCH_SIZE);
                    try (ResultSet rows = select.executeQuery()) {
                        while (rows.next()) {
                            entries.put(rows.getString(1), rows.getBytes(2));
                        }
                    }
                }
            });
            entries.remove(Claim.OWNER);
            return entries;
        }

        @Override
        public void save(Changes changes) throws IOException {
            commit(connection -> {
                // An update, to lock the owner's row: a new owner then waits for this save, or this save sees it.
                try (PreparedStatement check = prepare(
                        connection, "UPDATE isobar_state SET data = data WHERE task = ? AND id = ? AND data = ?")) {
                    check.setString(2, Claim.OWNER);
                    check.setBytes(3, claim.tokenBytes());
                    if (check.executeUpdate() == 0) {
                        throw new LostException(claim.task());
                    }
                }
                write(connection, changes);
            });
        }

        private void write(Connection connection, Changes changes) throws SQLException {
            try (PreparedStatement delete = prepare(connection, "DELETE FROM isobar_state WHERE task = ? AND id = ?");
                    PreparedStatement insert =
                            prepare(connection, "INSERT INTO isobar_state (task, id, data) VALUES (?, ?, ?)")) {
                for (Set<String> ids :
                        List.of(changes.removed(), changes.written().keySet())) {
                    for (String id : ids) {
                        delete.setString(2, id);
                        delete.addBatch();
                    }
                }
                for (Map.Entry<String, byte[]> entry : changes.written().entrySet()) {
                    insert.setString(2, entry.getKey());
                    insert.setBytes(3, entry.getValue());
                    insert.addBatch();
                }
                delete.executeBatch();
                insert.executeBatch();
            }
        }

        private PreparedStatement prepare(Connection connection, String sql) throws SQLException {
            PreparedStatement statement = connection.prepareStatement(sql);
            statement.setString(1, claim.name());
            return statement;
        }

        private void commit(Transaction transaction) throws IOException {
            if (open == null) {
                open = database.connect(claim.task().secrets());
            }
            try {
                open.setAutoCommit(false);
                transaction.run(open);
                open.commit();
            } catch (SQLException e) {
                // Closing rolls it back.
                close();
                throw Service.failure("The state store at " + database.url(), e);
            }
        }

        @Override
        public void close() throws IOException {
            Connection closing = open;
            open = null;
            try {
                if (closing != null) {
                    closing.close();
                }
            } catch (SQLException e) {
                throw Service.failure("The state store at " + database.url(), e);
            }
        }
    }
}
