package dev.isobar.components.sql;

import dev.isobar.api.BadValueException;
import dev.isobar.api.JsonRows;
import dev.isobar.api.Row;
import dev.isobar.api.Task;
import dev.isobar.components.file.Message;
import dev.isobar.components.file.WantedFields;
import dev.isobar.components.lookup.Directory;
import java.io.IOException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the one row of a table whose {@code keyColumns} hold a key. */
public record SqlDirectory(SqlTable table, List<String> keyColumns) implements Directory {
    @Override
    public Connection open(Task task, WantedFields wanted) throws IOException {
        return table.open(task.secrets(), open -> {
            List<SqlColumn> key = open.columns(keyColumns);
            String columns = open.list(wanted.titles(), "", ", ");
            String sql = "SELECT %s FROM %s WHERE %s"
                    .formatted(columns, open.quotedName(), open.list(keyColumns, " = ?", " AND "));
            PreparedStatement select = open.connection().prepareStatement(sql);
            select.setMaxRows(2);
            return new Query(table, open, select, key, wanted);
        });
    }

    private record Query(
            SqlTable table, OpenTable open, PreparedStatement select, List<SqlColumn> key, WantedFields wanted)
            implements Connection {
        @Override
        public Optional<List<@Nullable Object>> find(Row asked) throws IOException, BadValueException {
            try {
                for (int i = 0; i < key.size(); i++) {
                    key.get(i).bind(select, i + 1, asked.values().get(i));
                }
                try (ResultSet rows = select.executeQuery()) {
                    return rows.next() ? Optional.of(only(rows, asked)) : Optional.empty();
                }
            } catch (SQLException e) {
                if (OpenTable.blamesTheRow(e)) {
                    throw new BadValueException("the table refuses the key: " + e.getMessage());
                }
                throw table.failure(e);
            }
        }

        private List<@Nullable Object> only(ResultSet rows, Row asked) throws SQLException, BadValueException {
            List<String> titles = wanted.titles();
            Map<String, @Nullable String> texts = new LinkedHashMap<>();
            for (int i = 0; i < titles.size(); i++) {
                texts.put(titles.get(i), rows.getString(i + 1));
            }
            if (rows.next()) {
                throw new BadValueException(table.name() + " has more than one row for " + JsonRows.text(asked));
            }
            return wanted.in(Message.ofTexts(texts));
        }

        @Override
        public void close() throws IOException {
            open.close();
        }
    }
}
