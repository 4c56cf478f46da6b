package dev.isobar.components.sql;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Bytes;
import dev.isobar.api.Type;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.Types;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How to speak to the database of one connection. What a subclass does not override is standard SQL and JDBC. */
abstract class SqlDialect {
    /** The SQLSTATE classes for data, constraint, trigger and check-option errors. */
    private static final Pattern STATES_OF_A_ROW = Pattern.compile("(22|23|27|44)...");

    final Statements sql;
    final DatabaseMetaData metadata;
    private final String quote;

    /**
     * A column as the driver describes it.
     *
     * @param jdbcType one of {@link Types}
     * @param typeName in lower case
     * @param size characters, bytes or digits; 0 where the driver names no limit
     * @param scale the digits after the point, of a number or of a time's seconds
     */
    record Declared(String name, int jdbcType, String typeName, int size, int scale) {
        int limit() {
            return size > 0 ? size : ColumnType.ANY;
        }
    }

    SqlDialect(Connection connection) throws SQLException {
        this.sql = new Statements(connection);
        this.metadata = connection.getMetaData();
        this.quote = metadata.getIdentifierQuoteString();
        if (quote.isBlank()) {
            throw new SQLException("This driver cannot quote names");
        }
    }

    static SqlDialect of(Connection connection) throws SQLException {
        return switch (connection.getMetaData().getDatabaseProductName()) {
            case "PostgreSQL" -> new PostgresDialect(connection);
            case "H2" -> new H2Dialect(connection);
            case "MySQL", "MariaDB" -> new MySqlDialect(connection);
            case "SQLite" -> new SqliteDialect(connection);
            case "Microsoft SQL Server" -> new SqlServerDialect(connection);
            case "Oracle" -> new OracleDialect(connection);
            default -> new StandardDialect(connection);
        };
    }

    // Names

    String quoted(String name) {
        return quote + name.replace(quote, quote + quote) + quote;
    }

    final String quoted(TableName name) {
        return (name.schema().isEmpty() ? "" : quoted(name.schema()) + ".") + quoted(name.table());
    }

    /** The schemas in which the database looks for a name that has none, in order. */
    List<String> searchPath() throws SQLException {
        Connection connection = sql.connection();
        return List.of(Objects.requireNonNullElse(hasSchemas() ? connection.getSchema() : connection.getCatalog(), ""));
    }

    /** If not, what stands before a table's name is what JDBC calls a catalog. */
    final boolean hasSchemas() throws SQLException {
        return metadata.supportsSchemasInDataManipulation();
    }

    final @Nullable String catalogOf(String schema) throws SQLException {
        return hasSchemas() || schema.isEmpty() ? sql.connection().getCatalog() : schema;
    }

    final @Nullable String schemaPattern(String schema) throws SQLException {
        return hasSchemas() && !schema.isEmpty() ? pattern(schema) : null;
    }

    /** Escapes a name, because JDBC's metadata methods take LIKE patterns. */
    final String pattern(String name) throws SQLException {
        String escape = metadata.getSearchStringEscape();
        return name.replace(escape, escape + escape).replace("_", escape + "_").replace("%", escape + "%");
    }

    /** What {@link DatabaseMetaData#getMaxColumnNameLength} counts. */
    int lengthOfName(String name) {
        return name.length();
    }

    // The columns of a table that exists

    List<SqlColumn> columns(TableName table) throws SQLException {
        Map<Declared, Boolean> nullable = new LinkedHashMap<>();
        try (ResultSet rows = metadata.getColumns(
                catalogOf(table.schema()), schemaPattern(table.schema()), pattern(table.table()), "%")) {
            while (rows.next()) {
                Declared declared = new Declared(
                        rows.getString("COLUMN_NAME"),
                        rows.getInt("DATA_TYPE"),
                        rows.getString("TYPE_NAME").toLowerCase(Locale.ROOT),
                        rows.getInt("COLUMN_SIZE"),
                        rows.getInt("DECIMAL_DIGITS"));
                nullable.put(declared, rows.getInt("NULLABLE") != DatabaseMetaData.columnNoNulls);
            }
        }
        List<SqlColumn> columns = new ArrayList<>();
        for (Map.Entry<Declared, Boolean> entry : nullable.entrySet()) {
            Declared column = entry.getKey();
            columns.add(new SqlColumn(
                    column.name(), column.jdbcType(), column.typeName(), entry.getValue(), typeOf(table, column)));
        }
        return columns;
    }

    ColumnType typeOf(TableName table, Declared column) throws SQLException {
        return switch (column.jdbcType()) {
            case Types.CHAR, Types.NCHAR -> ColumnType.Text.of(column.limit(), true);
            case Types.VARCHAR, Types.NVARCHAR, Types.LONGVARCHAR, Types.LONGNVARCHAR, Types.CLOB, Types.NCLOB ->
                ColumnType.Text.of(column.limit(), false);
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> ColumnType.Whole.LONG;
            case Types.NUMERIC, Types.DECIMAL ->
                column.size() > 0
                        ? new ColumnType.FixedPoint(column.size(), column.scale())
                        : new ColumnType.Decimal(ColumnType.ANY);
            case Types.REAL -> new ColumnType.Floating(true, !hasNaN(), ColumnType.ANY);
            case Types.FLOAT, Types.DOUBLE -> new ColumnType.Floating(false, !hasNaN(), ColumnType.ANY);
            case Types.BIT, Types.BOOLEAN -> new ColumnType.Flag();
            case Types.DATE -> new ColumnType.Day();
            case Types.TIME, Types.TIME_WITH_TIMEZONE -> new ColumnType.TimeOfDay(column.scale());
            case Types.TIMESTAMP -> ColumnType.Timestamp.withDigits(false, column.scale());
            case Types.TIMESTAMP_WITH_TIMEZONE -> ColumnType.Timestamp.withDigits(true, column.scale());
            case Types.BINARY -> new ColumnType.Binary(column.limit(), true);
            case Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> new ColumnType.Binary(column.limit(), false);
            default -> new ColumnType.Other();
        };
    }

    /** Whether its floating-point columns hold NaN and the infinities. */
    boolean hasNaN() {
        return false;
    }

    // New tables and columns

    /**
     * The type of a new column.
     *
     * @param keyColumns the number of columns in the table's key if this is one of them, or else 0
     */
    abstract String typeFor(Type type, int keyColumns) throws SQLException, IOException;

    /** What follows the closing bracket of a CREATE TABLE. */
    String tableOptions() {
        return "";
    }

    // Values

    /** Binds what {@link ColumnType#parameter} gave. */
    void bind(PreparedStatement statement, int index, SqlColumn column, Object parameter) throws SQLException {
        if (parameter instanceof String text) {
            statement.setString(index, text);
        } else if (parameter instanceof BigDecimal number) {
            statement.setBigDecimal(index, number);
        } else if (parameter instanceof Bytes bytes) {
            statement.setBytes(index, bytes.toArray());
        } else {
            statement.setObject(index, parameter);
        }
    }

    /** A date or a time in ISO 8601, for drivers that would pass it through a zone or the Julian calendar. Any other value as it is. */
    static Object withTimeAsText(Object parameter) {
        if (parameter instanceof LocalDateTime time) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
        }
        if (parameter instanceof OffsetDateTime time) {
            return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time);
        }
        return parameter instanceof LocalDate ? parameter.toString() : parameter;
    }

    /** What to SELECT, to get all of a column's value. */
    String selected(SqlColumn column) {
        return quoted(column.name());
    }

    /** The value in one of Isobar's types. */
    @Nullable
    Object read(ResultSet row, int index, SqlColumn column) throws SQLException, BadValueException {
        ColumnType type = column.type();
        Object value;
        if (type instanceof ColumnType.Whole
                || type instanceof ColumnType.FixedPoint
                || type instanceof ColumnType.Decimal) {
            value = row.getBigDecimal(index);
        } else if (type instanceof ColumnType.Floating floating) {
            value = floating.printed(row.getDouble(index));
        } else if (type instanceof ColumnType.Flag) {
            value = row.getBoolean(index);
        } else if (type instanceof ColumnType.Day || type instanceof ColumnType.Timestamp) {
            return readTime(row, index, type);
        } else if (type instanceof ColumnType.Binary) {
            byte[] bytes = row.getBytes(index);
            value = bytes == null ? null : Bytes.of(bytes);
        } else {
            String text = row.getString(index);
            value = text != null && type instanceof ColumnType.Text held && held.padded() ? withoutPadding(text) : text;
        }
        return row.wasNull() ? null : value;
    }

    private static String withoutPadding(String text) {
        int end = text.length();
        while (end > 0 && text.charAt(end - 1) == ' ') {
            end--;
        }
        return text.substring(0, end);
    }

    /** A LocalDate or an Instant. */
    @Nullable
    Object readTime(ResultSet row, int index, ColumnType type) throws SQLException, BadValueException {
        if (!(type instanceof ColumnType.Timestamp timestamp)) {
            return row.getObject(index, LocalDate.class);
        }
        if (timestamp.zoned()) {
            OffsetDateTime time = row.getObject(index, OffsetDateTime.class);
            return time == null ? null : time.toInstant();
        }
        LocalDateTime time = row.getObject(index, LocalDateTime.class);
        return time == null ? null : time.toInstant(ZoneOffset.UTC);
    }

    /** The reverse of {@link #withTimeAsText}. It also takes a space for the T. */
    static @Nullable Object timeFromText(@Nullable String text, ColumnType type) throws BadValueException {
        if (text == null) {
            return null;
        }
        try {
            if (type instanceof ColumnType.Day) {
                return LocalDate.parse(text);
            }
            TemporalAccessor time = DateTimeFormatter.ISO_DATE_TIME.parseBest(
                    text.replace(' ', 'T'), Instant::from, LocalDateTime::from);
            return time instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : time;
        } catch (DateTimeException e) {
            throw Conversions.isNot(text, "a date that exists");
        }
    }

    // Writing

    /** A condition that the column has exactly the text of one parameter, whatever its collation. */
    Optional<String> sameText(String column) {
        return Optional.empty();
    }

    /** One statement that updates the row of a key or inserts it. Empty where that takes an UPDATE and an INSERT. */
    Optional<Clause> upsert(RowSql row) throws SQLException {
        return Optional.empty();
    }

    /** Whether the failure comes from a row's values, so that trying that row again cannot help. */
    boolean blamesTheRow(SQLException failure) {
        return failure instanceof SQLDataException
                || failure instanceof SQLIntegrityConstraintViolationException
                || STATES_OF_A_ROW
                        .matcher(String.valueOf(failure.getSQLState()))
                        .matches();
    }

    /** The parameter that is compared with the id of a row of the {@link CommitTable}. */
    String commitId() {
        return "?";
    }

    // Sessions and transactions

    /** Sets what values depend on, before any is written or read. */
    void prepareSession() throws SQLException {}

    /** The settings by which the server ends the transaction of a client that has gone silent. */
    List<String> abandonmentSettings() {
        return List.of();
    }

    void rollback() throws SQLException {
        sql.connection().rollback();
    }

    /** Makes the last commit survive a crash, where the database does not do so by itself. */
    void forceCommit() throws SQLException {}

    /** Whether it has {@code SET CONSTRAINTS}. */
    boolean defersConstraints() {
        return false;
    }
}
