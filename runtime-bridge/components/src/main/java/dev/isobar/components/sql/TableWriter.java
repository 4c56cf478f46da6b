package dev.isobar.components.sql;

import dev.isobar.api.Row;
import dev.isobar.api.Sink;
import java.io.IOException;
import java.sql.Connection;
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

/** Writes each batch in one transaction. An upsert is an update and then an insert, which every database understands. */
final class TableWriter implements Sink.Writer {
    /** A statement, with the field and the column of each parameter. */
    private record Command(PreparedStatement statement, List<String> fields, List<Column> columns) {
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

    private final SqlTable table;
    private final OpenTable open;
    private final Connection connection;
    private final List<String> key;
    private final Command insert;
    private final Optional<Command> update;
    private final boolean delaysWrites;

    TableWriter(SqlTable table, OpenTable open, List<String> fields, List<String> key)
            throws SQLException, IOException {
        this.table = table;
        this.open = open;
        this.connection = open.connection();
        this.key = key;
        this.delaysWrites = connection.getMetaData().getDatabaseProductName().equals("H2");
        this.insert = command(
                "INSERT INTO %s (%s) VALUES (%s)"
                        .formatted(
                                open.quotedName(),
                                open.list(open.columns(fields), "", ", "),
                                String.join(", ", Collections.nCopies(fields.size(), "?"))),
                fields);
        this.update = key.isEmpty() ? Optional.empty() : Optional.of(update(fields));
        connection.setAutoCommit(false);
    }

    private Command update(List<String> fields) throws SQLException, IOException {
        List<String> others =
                fields.stream().filter(field -> !key.contains(field)).toList();
        List<String> set = others.isEmpty() ? key : others;
        return command(
                "UPDATE %s SET %s WHERE %s"
                        .formatted(
                                open.quotedName(),
                                open.list(open.columns(set), " = ?", ", "),
                                open.list(open.columns(key), " = ?", " AND ")),
                Stream.concat(set.stream(), key.stream()).toList());
    }

    private Command command(String sql, List<String> fields) throws SQLException, IOException {
        return new Command(connection.prepareStatement(sql), fields, open.columns(fields));
    }

    @Override
    public List<Sink.Refusal> write(List<Row> rows) throws IOException {
        List<Sink.Refusal> refusals = new ArrayList<>();
        try {
            writeOrHalve(rows, 0, refusals);
            if (delaysWrites) {
                // H2 writes a commit to its file half a second later, and a killed worker would lose it.
                try (Statement statement = connection.createStatement()) {
                    statement.execute("CHECKPOINT");
                }
            }
        } catch (SQLException e) {
            throw table.failure(e);
        }
        return refusals;
    }

    /** A database refuses a whole batch, so the rows to blame are found by halving it. */
    private void writeOrHalve(List<Row> rows, int first, List<Sink.Refusal> refusals) throws SQLException {
        try {
            insert.run(update.isPresent() ? updateAndLeaveNew(update.get(), rows) : rows);
            connection.commit();
        } catch (SQLException e) {
            SQLException fault = Objects.requireNonNullElse(e.getNextException(), e);
            if (!OpenTable.blamesTheRow(fault)) {
                throw fault;
            }
            connection.rollback();
            int half = rows.size() / 2;
            if (half == 0) {
                refusals.add(new Sink.Refusal(first, "the table refuses it: " + fault.getMessage()));
            } else {
                writeOrHalve(rows.subList(0, half), first, refusals);
                writeOrHalve(rows.subList(half, rows.size()), first + half, refusals);
            }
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

    @Override
    public void close() throws IOException {
        try (open) {
            // Some drivers commit half a batch when they are closed.
            connection.rollback();
        } catch (SQLException e) {
            throw table.failure(e);
        }
    }
}
