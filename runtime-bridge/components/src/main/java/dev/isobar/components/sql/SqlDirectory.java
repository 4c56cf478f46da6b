package dev.isobar.components.sql;

import dev.isobar.api.BadValueException;
import dev.isobar.api.JsonRows;
import dev.isobar.api.Row;
import dev.isobar.api.Task;
import dev.isobar.components.cell.Spelling;
import dev.isobar.components.format.WantedColumn;
import dev.isobar.components.format.WantedFields;
import dev.isobar.components.lookup.Directory;
import java.io.IOException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the one row of a table whose {@code keyColumns} hold a key. */
public record SqlDirectory(SqlTable table, List<String> keyColumns) implements Directory {
    @Override
    public Connection open(Task task, WantedFields wanted) throws IOException {
        return table.open(task.secrets(), open -> {
            SqlDialect dialect = open.dialect();
            List<SqlColumn> key = open.columns(keyColumns);
            List<SqlColumn> columns = open.columns(wanted.titles());
            List<ColumnReader> readers = new ArrayList<>();
            for (WantedColumn field : wanted.columns(name -> Spelling.STANDARD)) {
                readers.add(new ColumnReader(dialect, columns.get(readers.size()), field));
            }
            PreparedStatement select = dialect.sql.prepare("SELECT %s FROM %s WHERE %s"
                    .formatted(
                            readers.stream().map(ColumnReader::selected).collect(Collectors.joining(", ")),
                            open.quotedName(),
                            key.stream()
                                    .map(column -> dialect.quoted(column.name()) + " = ?")
                                    .collect(Collectors.joining(" AND "))));
            select.setMaxRows(2);
            return new Query(table, open, select, key, readers);
        });
    }

    private record Query(
            SqlTable table, OpenTable open, PreparedStatement select, List<SqlColumn> key, List<ColumnReader> readers)
            implements Connection {
        @Override
        public Optional<List<@Nullable Object>> find(Row asked) throws IOException, BadValueException {
            try {
                List<?> values = Row.asKey(asked.values());
                for (int i = 0; i < key.size(); i++) {
                    open.dialect()
                            .bind(
                                    select,
                                    i + 1,
                                    key.get(i),
                                    key.get(i).compared(Objects.requireNonNull(values.get(i))));
                }
                try (ResultSet rows = select.executeQuery()) {
                    return rows.next() ? Optional.of(only(rows, asked)) : Optional.empty();
                }
            } catch (ColumnType.Inexact noRowCanHaveIt) {
                return Optional.empty();
            } catch (SQLException e) {
                if (open.dialect().blamesTheRow(e)) {
                    throw new BadValueException("the table refuses the key: " + e.getMessage());
                }
                throw table.failure(e);
            }
        }

        private List<@Nullable Object> only(ResultSet rows, Row asked) throws SQLException, BadValueException {
            List<@Nullable Object> values = new ArrayList<>(readers.size());
            for (ColumnReader reader : readers) {
                values.add(reader.read(rows, values.size() + 1));
            }
            if (rows.next()) {
                throw new BadValueException(table.name() + " has more than one row for " + JsonRows.text(asked));
            }
            return values;
        }

        @Override
        public void close() throws IOException {
            open.close();
        }
    }
}
