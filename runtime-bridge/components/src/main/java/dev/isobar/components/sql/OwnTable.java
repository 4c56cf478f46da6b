package dev.isobar.components.sql;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;

/**
 * A table that Isobar keeps for itself in a user's database.
 *
 * @param name as it is written in SQL
 * @param columns what stands between the brackets of its CREATE TABLE
 */
public record OwnTable(String name, String columns) {
    /** Checks first, because a user may be allowed to use the table but not to create it. Needs auto-commit. */
    public void createIfAbsent(Connection connection, Database database) throws SQLException, IOException {
        if (unreadable(connection).isEmpty()) {
            return;
        }
        String create = "CREATE TABLE " + name + " (" + columns + ")"
                + SqlDialect.of(connection).tableOptions();
        try {
            new Statements(connection).execute(create);
        } catch (SQLException creating) {
            // Another task may have been quicker.
            Optional<SQLException> reading = unreadable(connection);
            if (reading.isPresent()) {
                if (!connection.isValid(Database.CONNECT_SECONDS)) {
                    throw creating;
                }
                throw new IOException(
                        ("Isobar needs the table %s in %s, and can neither read it (%s) nor create it (%s). Have this run, "
                                        + "and grant the user SELECT, INSERT, UPDATE and DELETE on the table: %s")
                                .formatted(name, database.url(), firstLine(reading.get()), firstLine(creating), create),
                        creating);
            }
        }
    }

    private Optional<SQLException> unreadable(Connection connection) {
        try {
            new Statements(connection).execute("SELECT 1 FROM " + name + " WHERE 1 = 0");
            return Optional.empty();
        } catch (SQLException e) {
            return Optional.of(e);
        }
    }

    private static String firstLine(SQLException failure) {
        return String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
    }
}
