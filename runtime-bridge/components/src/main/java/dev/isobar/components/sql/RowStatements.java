package dev.isobar.components.sql;

import dev.isobar.api.Row;
import java.io.IOException;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Puts rows into a table, and commits nothing. An upsert is an update and then an insert, which every database understands. */
final class RowStatements {
    /** A statement, with the field and the column of each parameter. */
    private record Command(PreparedStatement statement, List<String> fields, List<SqlColumn> columns) {
        int[] run(List<Row> rows) throws SQLException {
            statement.clearBatch();
            for (Row row : rows) {
                bind(row);
                statement.addBatch();
            }
            return statement.executeBatch();
        }

        int run(Row row) throws SQLException {
            bind(row);
            return statement.executeUpdate();
        }

        private void bind(Row row) throws SQLException {
            for (int i = 0; i < fields.size(); i++) {
                columns.get(i).bind(statement, i + 1, row.get(fields.get(i)));
            }
        }
    }

    private final OpenTable open;
    private final List<String> key;
    private final Command insert;
    private final Optional<Command> update;

    RowStatements(OpenTable open, List<String> fields, List<String> key) throws SQLException, IOException {
        this.open = open;
        this.key = key;
        String columns = open.list(fields, "", ", ");
        String values = String.join(", ", Collections.nCopies(fields.size(), "?"));
        this.insert = command("INSERT INTO %s (%s) VALUES (%s)".formatted(open.quotedName(), columns, values), fields);
        this.update = key.isEmpty() ? Optional.empty() : Optional.of(update(fields));
    }

    private Command update(List<String> fields) throws SQLException, IOException {
        List<String> others =
                fields.stream().filter(field -> !key.contains(field)).toList();
        List<String> set = others.isEmpty() ? key : others;
        String sql = "UPDATE %s SET %s WHERE %s"
                .formatted(open.quotedName(), open.list(set, " = ?", ", "), open.list(key, " = ?", " AND "));
        return command(sql, Stream.concat(set.stream(), key.stream()).toList());
    }

    private Command command(String sql, List<String> fields) throws SQLException, IOException {
        return new Command(open.connection().prepareStatement(sql), fields, open.columns(fields));
    }

    /** Returns the failure if a row is at fault, and throws it otherwise. In both cases some rows may have been written. */
    Optional<SQLException> put(List<Row> rows) throws SQLException {
        try {
            insert.run(update.isPresent() ? updateAndLeaveNew(update.get(), rows) : rows);
            return Optional.empty();
        } catch (SQLException e) {
            SQLException fault = Objects.requireNonNullElse(e.getNextException(), e);
            if (!OpenTable.blamesTheRow(fault)) {
                throw fault;
            }
            return Optional.of(fault);
        }
    }

    private List<Row> updateAndLeaveNew(Command command, List<Row> rows) throws SQLException {
        Map<List<?>, Row> latest = new LinkedHashMap<>();
        rows.forEach(row -> latest.put(row.select(key), row));
        List<Row> distinct = List.copyOf(latest.values());
        int[] counts = command.run(distinct);
        List<Row> fresh = new ArrayList<>();
        for (int i = 0; i < counts.length; i++) {
            if ((counts[i] == Statement.SUCCESS_NO_INFO ? command.run(distinct.get(i)) : counts[i]) == 0) {
                fresh.add(distinct.get(i));
            }
        }
        return fresh;
    }
}
