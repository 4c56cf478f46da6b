package dev.isobar.components.store;

import dev.isobar.api.Secrets;
import dev.isobar.api.StateStore;
import dev.isobar.components.service.Service;
import dev.isobar.components.sql.Database;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps checkpoints in two tables of PostgreSQL or H2, which it creates. See {@link CheckpointTables}. */
public record SqlStore(Database database) implements StateStore {
    @Override
    public Connection connect(Secrets secrets) {
        return new Reconnecting(secrets);
    }

    private interface Call<T> {
        T on(CheckpointTables tables) throws SQLException;
    }

    private final class Reconnecting implements Connection {
        private final Secrets secrets;
        private java.sql.@Nullable Connection connection;
        private @Nullable CheckpointTables tables;

        Reconnecting(Secrets secrets) {
            this.secrets = secrets;
        }

        @Override
        public Optional<String> version(String partition) throws IOException {
            return call(open -> open.version(partition));
        }

        @Override
        public Map<String, byte[]> load(String partition) throws IOException {
            return call(open -> open.load(partition));
        }

        @Override
        public Map<String, byte[]> read(String partition, List<String> ids) throws IOException {
            return call(open -> open.read(partition, ids));
        }

        @Override
        public boolean replace(String partition, Optional<String> expected, String next, Changes changes)
                throws IOException {
            return call(open -> open.replace(partition, expected, next, changes)
                    || open.version(partition).equals(Optional.of(next)));
        }

        @Override
        public void delete(String partition) throws IOException {
            call(open -> open.delete(partition));
        }

        private <T> T call(Call<T> call) throws IOException {
            try {
                if (tables == null) {
                    connection = database.connect(secrets);
                    tables = new CheckpointTables(connection, database);
                }
                return call.on(tables);
            } catch (SQLException e) {
                close();
                throw Service.failure("The state store at " + database.url(), e);
            } catch (IOException e) {
                close();
                throw e;
            }
        }

        /** Closing rolls back what a failed call has left. */
        @Override
        public void close() {
            try {
                if (connection != null) {
                    connection.close();
                }
            } catch (SQLException broken) {
                // The server ends the session of a broken connection by itself.
            }
            connection = null;
            tables = null;
        }
    }
}
