package dev.isobar.cluster.history;

import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Statements on a connection. An instant is bound as its milliseconds. */
record Sql(Connection connection) {
    interface Row<T> {
        T read(ResultSet row) throws SQLException, IOException;
    }

    void run(String statement, @Nullable Object... values) throws SQLException {
        try (PreparedStatement prepared = connection.prepareStatement(statement)) {
            bind(prepared, values).execute();
        }
    }

    <T> List<T> all(String query, Row<T> reader, Object... values) throws SQLException, IOException {
        try (PreparedStatement prepared = connection.prepareStatement(query);
                ResultSet rows = bind(prepared, values).executeQuery()) {
            List<T> read = new ArrayList<>();
            while (rows.next()) {
                read.add(reader.read(rows));
            }
            return read;
        }
    }

    <T> Optional<T> first(String query, Row<T> reader, Object... values) throws SQLException, IOException {
        return all(query + " LIMIT 1", reader, values).stream().findFirst();
    }

    long pragma(String name) throws SQLException, IOException {
        return all("PRAGMA " + name, row -> row.getLong(1)).get(0);
    }

    static Instant instant(ResultSet row, int column) throws SQLException {
        return Instant.ofEpochMilli(row.getLong(column));
    }

    private static PreparedStatement bind(PreparedStatement statement, @Nullable Object[] values) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            Object value = values[i];
            statement.setObject(i + 1, value instanceof Instant at ? Long.valueOf(at.toEpochMilli()) : value);
        }
        return statement;
    }
}
