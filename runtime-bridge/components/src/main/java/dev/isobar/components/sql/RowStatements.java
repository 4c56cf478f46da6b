package dev.isobar.components.sql;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import java.io.IOException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Puts rows into a table, and commits nothing. */
final class RowStatements {
    /** A row's values as their columns take them. */
    record Parameters(List<@Nullable Object> values) {}

    private final class Command {
        private final PreparedStatement statement;
        private final List<Integer> order;

        Command(Clause clause) throws SQLException {
            this.statement = dialect.sql.prepare(clause.sql());
            this.order = clause.fields();
        }

        int[] run(List<Parameters> rows) throws SQLException {
            statement.clearBatch();
            for (Parameters row : rows) {
                bind(row);
                statement.addBatch();
            }
            return rows.isEmpty() ? new int[0] : statement.executeBatch();
        }

        int run(Parameters row) throws SQLException {
            bind(row);
            return statement.executeUpdate();
        }

        boolean finds(Parameters row) throws SQLException {
            bind(row);
            try (ResultSet found = statement.executeQuery()) {
                return found.next();
            }
        }

        private void bind(Parameters row) throws SQLException {
            for (int i = 0; i < order.size(); i++) {
                SqlColumn column = columns.get(order.get(i));
                Object value = row.values().get(order.get(i));
                if (value == null) {
                    statement.setNull(i + 1, column.jdbcType());
                } else {
                    dialect.bind(statement, i + 1, column, value);
                }
            }
        }
    }

    private final SqlDialect dialect;
    private final List<String> fields;
    private final List<SqlColumn> columns;
    private final List<Integer> key;

    /** An INSERT, or the dialect's upsert. */
    private final Command write;

    /** Goes before the INSERT, where the dialect has no upsert for this table. */
    private final Optional<Command> update;

    private final RowSql sql;

    /** Made when it is first needed, since a writer need not be allowed to read. */
    private @Nullable Command find;

    /** {@code fields} has the field that fills each of the columns. */
    RowStatements(OpenTable open, List<String> columnNames, List<String> fields, List<String> keyColumns)
            throws SQLException, IOException {
        this.dialect = open.dialect();
        this.fields = fields;
        this.columns = open.columns(columnNames);
        this.key = keyColumns.stream().map(columnNames::indexOf).toList();
        this.sql = new RowSql(dialect, open, columns, key);
        Optional<Clause> upsert = key.isEmpty() ? Optional.empty() : dialect.upsert(sql);
        this.write = new Command(upsert.orElseGet(sql::insert));
        this.update = key.isEmpty() || upsert.isPresent() ? Optional.empty() : Optional.of(new Command(sql.update()));
    }

    /** Fails if a column would not hold its value unchanged. */
    Parameters parameters(Row row) throws BadValueException {
        List<@Nullable Object> values = row.select(fields);
        for (int field : key) {
            if (columns.get(field).type() instanceof ColumnType.Text) {
                // So that 1.0 and 1.00 are one key, also as text.
                values.set(field, Row.asKey(values.subList(field, field + 1)).get(0));
            }
        }
        for (int i = 0; i < values.size(); i++) {
            values.set(i, columns.get(i).parameter(values.get(i)));
        }
        return new Parameters(values);
    }

    /** Whether the table has a row with this one's key. */
    boolean has(Parameters row) throws SQLException {
        if (find == null) {
            find = new Command(sql.find());
        }
        return find.finds(row);
    }

    /** Returns the failure if a row is at fault, and throws it otherwise. In both cases some rows may have been written. */
    Optional<SQLException> put(List<Parameters> rows) throws SQLException {
        try {
            List<Parameters> latest = key.isEmpty() ? rows : lastOfEachKey(rows);
            write.run(update.isPresent() ? updateAndLeaveNew(update.get(), latest) : latest);
            return Optional.empty();
        } catch (SQLException e) {
            SQLException fault = Objects.requireNonNullElse(e.getNextException(), e);
            if (!dialect.blamesTheRow(fault)) {
                throw fault;
            }
            return Optional.of(fault);
        }
    }

    private List<Parameters> lastOfEachKey(List<Parameters> rows) {
        Map<List<?>, Parameters> latest = new LinkedHashMap<>();
        for (Parameters row : rows) {
            List<@Nullable Object> parts = new ArrayList<>(key.size());
            key.forEach(field -> parts.add(row.values().get(field)));
            latest.put(Row.asKey(parts), row);
        }
        return List.copyOf(latest.values());
    }

    private static List<Parameters> updateAndLeaveNew(Command command, List<Parameters> rows) throws SQLException {
        int[] counts = command.run(rows);
        List<Parameters> fresh = new ArrayList<>();
        for (int i = 0; i < counts.length; i++) {
            if ((counts[i] == Statement.SUCCESS_NO_INFO ? command.run(rows.get(i)) : counts[i]) == 0) {
                fresh.add(rows.get(i));
            }
        }
        return fresh;
    }
}
