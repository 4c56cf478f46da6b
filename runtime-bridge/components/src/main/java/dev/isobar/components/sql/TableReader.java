package dev.isobar.components.sql;

import static java.util.stream.Collectors.joining;

import dev.isobar.api.BadValueException;
import dev.isobar.components.service.ReadableSink;
import dev.isobar.components.service.WrittenRows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the first rows of a sink's table, in the order of the sink's key if it has one. */
record TableReader(SqlTable table, List<String> key, ReadableSink.Request request) {
    private static final int FETCH_SIZE = 100;

    WrittenRows read() throws IOException {
        Database database = table.database();
        JdbcUrl url = new JdbcUrl(request.secrets().reveal(database.url()));
        if (request.workersAreHere() && url.file().filter(Files::notExists).isPresent()) {
            return WrittenRows.none("There is no such database yet.");
        } else if (!url.reachesTheWorkersDatabase(request.workersAreHere())) {
            throw new IOException("Only the workers can reach " + database.url());
        }
        return new SqlTable(url.isH2File() ? withoutLocking(database) : database, table.name())
                .open(request.secrets(), open -> {
                    try (open) {
                        return open.exists() ? select(open) : WrittenRows.none("There is no such table yet.");
                    }
                });
    }

    /**
     * One process at a time can open an H2 file, so this opens a copy. H2 reuses no part of its file until 45 s after
     * that was replaced, so a copy that is made during writes opens as after a crash, with what was committed.
     */
    private Database withoutLocking(Database database) throws IOException {
        JdbcUrl written = new JdbcUrl(database.url());
        Optional<Path> file = written.file().filter(Files::exists);
        if (file.isEmpty()) {
            // The path is in a secret.
            return database.readOnly();
        }
        ReadableSink.checkSize(file.get());
        Files.copy(file.get(), request.scratch().resolve("copy.mv.db"));
        return new Database(written.withFile(request.scratch().resolve("copy")), database.user(), database.password());
    }

    private WrittenRows select(OpenTable open) throws SQLException, IOException {
        SqlDialect dialect = open.dialect();
        String order = open.columns(key).stream()
                .map(column -> open.quotedName() + "." + dialect.quoted(column.name()))
                .collect(joining(", "));
        String columns = open.columns().stream().map(dialect::selected).collect(joining(", "));
        WrittenRows.Collector found = new WrittenRows.Collector(request.limit());
        try (PreparedStatement select = dialect.sql.prepare(
                "SELECT " + columns + " FROM " + open.quotedName() + (key.isEmpty() ? "" : " ORDER BY " + order))) {
            select.setMaxRows(request.limit() + 1);
            select.setFetchSize(Math.min(FETCH_SIZE, request.limit()));
            try (ResultSet rows = select.executeQuery()) {
                while (!found.isFull() && rows.next()) {
                    found.add(values(open, rows));
                }
            }
        }
        String count = WrittenRows.count(found.size(), "row");
        if (!found.isFull()) {
            return found.inOrder("The table has " + count + ".");
        }
        return found.inOrder("The first " + count
                + (key.isEmpty() ? " that the database gives" : " by " + String.join(", ", key)) + ". There are more.");
    }

    private static Map<String, @Nullable Object> values(OpenTable open, ResultSet row) throws SQLException {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        for (SqlColumn column : open.columns()) {
            int index = values.size() + 1;
            try {
                values.put(column.name(), open.dialect().read(row, index, column));
            } catch (BadValueException | SQLException ofNoTypeOfIsobars) {
                values.put(column.name(), row.getString(index));
            }
        }
        return values;
    }
}
