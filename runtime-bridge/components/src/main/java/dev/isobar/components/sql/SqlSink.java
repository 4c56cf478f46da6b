package dev.isobar.components.sql;

import dev.isobar.api.Field;
import dev.isobar.api.Task;
import dev.isobar.api.Type;
import dev.isobar.components.service.ReadableSink;
import dev.isobar.components.service.WrittenRows;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes rows to a table, each column from the field of its name unless it is told another. It never drops or empties a table. */
public final class SqlSink implements ReadableSink {
    private static final long serialVersionUID = 1;

    private final SqlTable table;
    private final List<Field> fields = new ArrayList<>();
    private List<String> key = List.of();
    private final Map<String, String> sources = new HashMap<>();
    private boolean creating;

    public SqlSink(SqlTable table) {
        this.table = table;
    }

    public SqlSink field(String name, Type type) {
        fields.add(new Field(name, type, false));
        return this;
    }

    public SqlSink optionalField(String name, Type type) {
        fields.add(new Field(name, type, true));
        return this;
    }

    /** Updates the row that has these fields' values, where there is one. */
    public SqlSink upsertBy(List<String> keyFields) {
        key = keyFields;
        return this;
    }

    /** Fills a column from a field of another name. The other methods take the column's name. */
    public SqlSink from(String column, String field) {
        sources.put(column, field);
        return this;
    }

    private List<String> fieldsOf(List<String> columns) {
        return columns.stream()
                .map(column -> sources.getOrDefault(column, column))
                .toList();
    }

    public SqlSink creatingTheTable() {
        creating = true;
        return this;
    }

    @Override
    public Optional<List<String>> upsertKey() {
        return key.isEmpty() ? Optional.empty() : Optional.of(fieldsOf(key));
    }

    @Override
    public TransactionalWriter open(Task task) throws IOException {
        return table.open(task.secrets(), open -> {
            if (creating && !open.exists()) {
                open.create(fields, key);
            }
            List<Field> missing = open.exists() ? open.withoutColumn(fields) : List.of();
            if (!missing.isEmpty()) {
                throw open.lacks(missing.stream().map(Field::name).toList());
            }
            List<String> names = fields.stream().map(Field::name).toList();
            return new TableWriter(
                    table, open, new RowStatements(open, names, fieldsOf(names), key), Clock.systemUTC());
        });
    }

    @Override
    public WrittenRows read(Request request) throws IOException {
        return new TableReader(table, key, request).read();
    }
}
