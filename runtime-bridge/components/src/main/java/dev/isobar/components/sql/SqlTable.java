package dev.isobar.components.sql;

import dev.isobar.api.Secrets;
import dev.isobar.components.cell.FoundColumn;
import dev.isobar.components.service.Service;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A table by its name, which may be qualified by a schema. */
public record SqlTable(Database database, String name) implements Service {
    /** What is done with a table once it is open. */
    interface Use<T> {
        T of(OpenTable table) throws SQLException, IOException;
    }

    /** The table is not as a card needs it, and waiting will not change that. */
    static final class Mismatch extends IOException {
        private static final long serialVersionUID = 1;

        Mismatch(String message) {
            super(message);
        }
    }

    /** Leaves the connection open, unless this fails. */
    <T> T open(Secrets secrets, Use<T> use) throws IOException {
        try {
            return openOrMismatch(secrets, use);
        } catch (Mismatch e) {
            // The engine takes only a plain IOException for an outage, and any other for the fault of a record.
            throw new IOException(e.getMessage());
        }
    }

    /** As {@link #open}, for a caller that tells a {@link Mismatch} from an outage. */
    <T> T openOrMismatch(Secrets secrets, Use<T> use) throws IOException {
        Connection connection = database.connect(secrets);
        try {
            return use.of(new OpenTable(connection, name));
        } catch (SQLException | IOException | RuntimeException e) {
            try (connection) {
                throw e instanceof IOException plain ? plain : failure(e);
            } catch (SQLException closing) {
                throw failure(e);
            }
        }
    }

    IOException failure(Exception cause) {
        return Service.failure(place(), cause);
    }

    String place() {
        return "The table " + name + " in " + database.url();
    }

    @Override
    public String test(Secrets secrets) throws IOException {
        Optional<Path> missing = database.missingFile();
        if (missing.isPresent()) {
            return "There is no " + missing.get() + " yet. A SQL sink makes it.";
        }
        return open(secrets, table -> {
            try (table) {
                DatabaseMetaData about = table.connection().getMetaData();
                String product = about.getDatabaseProductName();
                String connected = "Connected to %s %d.%d. "
                        .formatted(product, about.getDatabaseMajorVersion(), about.getDatabaseMinorVersion());
                return table.exists()
                        ? connected + "The table " + name + " has " + String.join(", ", table.columnNames()) + "."
                        : connected + "There is no table " + name + " yet.";
            }
        });
    }

    @Override
    public List<FoundColumn> findColumns(Secrets secrets) throws IOException {
        return database.missingFile().isPresent()
                ? List.of()
                : open(secrets, table -> {
                    try (table) {
                        // H2 and Oracle keep names in capitals that were not written so.
                        boolean capitals = table.columnNames().stream()
                                .allMatch(column -> column.equals(column.toUpperCase(Locale.ROOT)));
                        return table.columns().stream()
                                .map(column ->
                                        column.found(capitals ? column.name().toLowerCase(Locale.ROOT) : column.name()))
                                .toList();
                    }
                });
    }
}
