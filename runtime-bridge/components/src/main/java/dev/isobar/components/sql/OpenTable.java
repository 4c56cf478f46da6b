package dev.isobar.components.sql;

import dev.isobar.api.Field;
import dev.isobar.components.format.Titles;
import java.io.Closeable;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BiPredicate;

/** A connection, and what the database says of one table. */
final class OpenTable implements Closeable {
    private final Connection connection;
    private final SqlDialect dialect;
    private final TableFinder finder;
    private final TableName written;
    private TableName name;
    private List<SqlColumn> columns = List.of();
    private Titles titles = new Titles(List.of());

    /** Takes a name such as {@code orders} or {@code sales.orders}. */
    OpenTable(Connection connection, String written) throws SQLException, IOException {
        this.connection = connection;
        this.dialect = SqlDialect.of(connection);
        this.finder = new TableFinder(dialect, dialect.metadata);
        this.written = TableName.parse(written);
        this.name = this.written;
        dialect.prepareSession();
        describe();
    }

    private void describe() throws SQLException, IOException {
        Optional<TableName> found = finder.find(written);
        if (found.isPresent()) {
            name = found.get();
            columns = dialect.columns(name);
            titles = new Titles(columnNames());
        }
    }

    Connection connection() {
        return connection;
    }

    SqlDialect dialect() {
        return dialect;
    }

    boolean exists() {
        return !columns.isEmpty();
    }

    TableName name() {
        return name;
    }

    String quotedName() {
        return dialect.quoted(name);
    }

    /** The name in SQL of another table, in the schema that was written before this one's name. It takes a name that needs no quotes. */
    String sibling(String plainName) {
        return written.schema().isEmpty() ? plainName : dialect.quoted(name.schema()) + "." + plainName;
    }

    List<SqlColumn> columns() {
        return columns;
    }

    List<String> columnNames() {
        return columns.stream().map(SqlColumn::name).toList();
    }

    /** The column for each name. */
    List<SqlColumn> columns(List<String> names) throws IOException {
        if (!exists()) {
            throw new SqlTable.Mismatch("There is no table " + written);
        }
        List<SqlColumn> found = new ArrayList<>();
        for (String wanted : names) {
            found.add(column(wanted).orElseThrow(() -> lacks(List.of(wanted))));
        }
        return found;
    }

    /** Letter case and punctuation matter only where they tell two columns apart. */
    private Optional<SqlColumn> column(String wanted) throws IOException {
        List<SqlColumn> matches =
                titles.matches(wanted).stream().map(columns::get).toList();
        List<SqlColumn> closest = matches.size() < 2
                ? matches
                : matches.stream()
                        .filter(column -> column.name().equalsIgnoreCase(wanted))
                        .toList();
        if (matches.size() > 1 && closest.size() != 1) {
            throw new SqlTable.Mismatch("The table %s has more than one column for %s. It has %s"
                    .formatted(written, wanted, String.join(", ", columnNames())));
        }
        return closest.stream().findFirst();
    }

    /** The fields that have no column of their own. Of two fields that match one column, it belongs to the one of its name. */
    List<Field> withoutColumn(List<Field> fields) throws IOException {
        Set<SqlColumn> taken = new HashSet<>();
        Set<Field> placed = new HashSet<>();
        Map<Field, SqlColumn> matched = new LinkedHashMap<>();
        for (Field field : fields) {
            column(field.name()).ifPresent(column -> matched.put(field, column));
        }
        for (BiPredicate<String, String> same : List.<BiPredicate<String, String>>of(
                String::equals, String::equalsIgnoreCase, (field, column) -> true)) {
            matched.forEach((field, column) -> {
                if (same.test(field.name(), column.name()) && taken.add(column)) {
                    placed.add(field);
                }
            });
        }
        return fields.stream().filter(field -> !placed.contains(field)).toList();
    }

    SqlTable.Mismatch lacks(List<String> names) {
        return new SqlTable.Mismatch("The table %s has no column for %s. It has %s"
                .formatted(written, String.join(", ", names), String.join(", ", columnNames())));
    }

    void create(List<Field> fields, List<String> key) throws SQLException, IOException {
        try {
            dialect.sql.execute(createStatement(fields, key));
            describe();
        } catch (SQLException e) {
            // Another task may have been quicker.
            describe();
            if (!exists()) {
                throw e;
            }
        }
    }

    String createStatement(List<Field> fields, List<String> key) throws SQLException, IOException {
        StringJoiner parts = new StringJoiner(", ");
        for (Field field : fields) {
            parts.add(definition(field, key.contains(field.name()) ? key.size() : 0)
                    + (field.optional() ? "" : " NOT NULL"));
        }
        StringJoiner primaryKey = new StringJoiner(", ", "PRIMARY KEY (", ")");
        for (String part : key) {
            primaryKey.add(dialect.quoted(newName(part)));
        }
        if (!key.isEmpty()) {
            parts.add(primaryKey.toString());
        }
        TableName created = new TableName(
                written.schema().isEmpty() ? "" : finder.schema(written.schema()), newName(written.table()));
        return "CREATE TABLE " + dialect.quoted(created) + " (" + parts + ")" + dialect.tableOptions();
    }

    /** The column allows null, because the rows that are there have no value for it. */
    String addStatement(Field field) throws SQLException, IOException {
        return "ALTER TABLE " + quotedName() + " ADD " + definition(field, 0);
    }

    private String definition(Field field, int keyColumns) throws SQLException, IOException {
        return dialect.quoted(newName(field.name())) + " " + dialect.typeFor(field.type(), keyColumns);
    }

    /** Converts a lower-case name to the case that the database stores, so that queries can use it without quotes. */
    private String newName(String wanted) throws SQLException, IOException {
        // PostgreSQL would cut a longer name, after which nothing finds it.
        int limit = dialect.metadata.getMaxColumnNameLength();
        if (limit > 0 && dialect.lengthOfName(wanted) > limit) {
            throw new SqlTable.Mismatch("The name %s is too long for %s, whose limit is %d. Choose a shorter one"
                    .formatted(wanted, dialect.metadata.getDatabaseProductName(), limit));
        }
        return dialect.metadata.storesUpperCaseIdentifiers() && wanted.matches("[a-z0-9_.]+")
                ? wanted.toUpperCase(Locale.ROOT)
                : wanted;
    }

    @Override
    public void close() throws IOException {
        try {
            connection.close();
        } catch (SQLException e) {
            throw new IOException(e);
        }
    }
}
