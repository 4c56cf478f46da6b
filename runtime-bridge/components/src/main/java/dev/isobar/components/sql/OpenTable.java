package dev.isobar.components.sql;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.components.file.Titles;
import java.io.Closeable;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A connection, and what the database says of one table. */
final class OpenTable implements Closeable {
    /**
     * The SQLSTATE classes for data, constraint, trigger and check-option errors, then PostgreSQL's states for RAISE and an
     * oversized row.
     */
    private static final Pattern FAULT_OF_A_ROW = Pattern.compile("(22|23|27|44)...|P0001|54000");

    private final Connection connection;
    private final DatabaseMetaData metadata;
    private final String written;
    private String quotedName = "";
    private String quotedSchema = "";
    private List<SqlColumn> columns = List.of();

    /** Takes a name such as {@code orders} or {@code sales.orders}. */
    OpenTable(Connection connection, String written) throws SQLException {
        this.connection = connection;
        this.metadata = connection.getMetaData();
        this.written = written;
        describe();
    }

    static boolean blamesTheRow(SQLException failure) {
        return failure instanceof SQLDataException
                // SQLite's driver gives no state, but names the fault.
                || String.valueOf(failure.getMessage()).startsWith("[SQLITE_CONSTRAINT")
                || failure instanceof SQLIntegrityConstraintViolationException
                || FAULT_OF_A_ROW.matcher(String.valueOf(failure.getSQLState())).matches();
    }

    /** Looks for the name as written, and then as SQL would read it without quotes. */
    private void describe() throws SQLException {
        String unquoted = metadata.storesUpperCaseIdentifiers()
                ? written.toUpperCase(Locale.ROOT)
                : written.toLowerCase(Locale.ROOT);
        for (String name : List.of(written, unquoted)) {
            List<String> parts = List.of(name.split("\\.", 2));
            columns = columnsOf(parts.size() == 2 ? parts.get(0) : connection.getSchema(), parts.get(parts.size() - 1));
            if (exists()) {
                quotedName = qualified(name);
                quotedSchema = parts.size() == 2 ? quoted(parts.get(0)) + "." : "";
                return;
            }
        }
    }

    private List<SqlColumn> columnsOf(@Nullable String schema, String table) throws SQLException {
        List<SqlColumn> found = new ArrayList<>();
        try (ResultSet rows =
                metadata.getColumns(connection.getCatalog(), escapePattern(schema), escapePattern(table), null)) {
            while (rows.next()) {
                found.add(new SqlColumn(
                        rows.getString("COLUMN_NAME"),
                        rows.getInt("DATA_TYPE"),
                        rows.getString("TYPE_NAME"),
                        rows.getInt("NULLABLE") != DatabaseMetaData.columnNoNulls));
            }
        }
        return found;
    }

    /** Escapes a name, because JDBC's metadata methods take LIKE patterns. */
    private @Nullable String escapePattern(@Nullable String name) throws SQLException {
        String escape = metadata.getSearchStringEscape();
        return name == null
                ? null
                : name.replace(escape, escape + escape)
                        .replace("_", escape + "_")
                        .replace("%", escape + "%");
    }

    Connection connection() {
        return connection;
    }

    boolean exists() {
        return !columns.isEmpty();
    }

    String quotedName() {
        return quotedName;
    }

    /** The name in SQL of another table in this one's schema. It takes a name that needs no quotes. */
    String sibling(String plainName) {
        return quotedSchema + plainName;
    }

    List<SqlColumn> columns() {
        return columns;
    }

    List<String> columnNames() {
        return columns.stream().map(SqlColumn::name).toList();
    }

    /** The column for each name. Letter case and punctuation matter only where they tell two columns apart. */
    List<SqlColumn> columns(List<String> names) throws IOException {
        if (!exists()) {
            throw new IOException("There is no table " + written);
        }
        List<String> all = columnNames();
        List<SqlColumn> found = new ArrayList<>();
        for (String name : names) {
            List<Integer> matches = new Titles(all).matches(name);
            if (matches.size() != 1) {
                throw new IOException("The table %s has %s column for %s. It has %s"
                        .formatted(written, matches.isEmpty() ? "no" : "more than one", name, String.join(", ", all)));
            }
            found.add(columns.get(matches.get(0)));
        }
        return found;
    }

    /** The quoted column of each name, followed by {@code suffix}. */
    String list(List<String> names, String suffix, String separator) throws SQLException, IOException {
        StringJoiner list = new StringJoiner(separator);
        for (SqlColumn column : columns(names)) {
            list.add(quoted(column.name()) + suffix);
        }
        return list.toString();
    }

    void create(List<Field> fields, List<String> key) throws SQLException {
        StringJoiner parts = new StringJoiner(", ");
        StringJoiner primaryKey = new StringJoiner(", ", "PRIMARY KEY (", ")");
        for (Field field : fields) {
            parts.add(quoted(inStoredCase(field.name())) + " " + typeName(field.type(), key.contains(field.name()))
                    + (field.optional() ? "" : " NOT NULL"));
        }
        for (String name : key) {
            primaryKey.add(quoted(inStoredCase(name)));
        }
        if (!key.isEmpty()) {
            parts.add(primaryKey.toString());
        }
        try {
            new Statements(connection).execute("CREATE TABLE " + qualified(inStoredCase(written)) + " (" + parts + ")");
            describe();
        } catch (SQLException e) {
            // Another task may have been quicker.
            describe();
            if (!exists()) {
                throw e;
            }
        }
    }

    private String typeName(Type type, boolean inKey) throws SQLException {
        boolean known = Set.of("PostgreSQL", "H2").contains(metadata.getDatabaseProductName());
        return switch (type.kind()) {
            case DECIMAL -> "NUMERIC";
            case DATE -> "DATE";
            case STRING, BYTES, OBJECT, LIST, RECORD -> known ? "VARCHAR" : inKey ? "VARCHAR(255)" : "VARCHAR(4000)";
            case LONG -> "BIGINT";
            case DOUBLE -> "DOUBLE PRECISION";
            case BOOLEAN -> "BOOLEAN";
            case TIMESTAMP -> known ? "TIMESTAMP WITH TIME ZONE" : "TIMESTAMP";
        };
    }

    /** Converts a lower-case name to the case that the database stores, so that queries can use it without quotes. */
    private String inStoredCase(String name) throws SQLException {
        return metadata.storesUpperCaseIdentifiers() && name.matches("[a-z0-9_.]+")
                ? name.toUpperCase(Locale.ROOT)
                : name;
    }

    private String qualified(String name) throws SQLException {
        int dot = name.indexOf('.');
        return (dot < 0 ? "" : quoted(name.substring(0, dot)) + ".") + quoted(name.substring(dot + 1));
    }

    private String quoted(String name) throws SQLException {
        String quote = metadata.getIdentifierQuoteString();
        if (quote.isBlank()) {
            throw new SQLException("This driver cannot quote names");
        }
        return quote + name.replace(quote, quote + quote) + quote;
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
