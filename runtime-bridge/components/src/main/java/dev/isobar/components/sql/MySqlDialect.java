package dev.isobar.components.sql;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Type;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** MySQL 8 and MariaDB, through the driver of either. */
final class MySqlDialect extends SqlDialect {
    /** The errors of a row whose SQLSTATE is HY000, 01000, 42000 or 45000, and so does not tell. */
    private static final Set<Integer> CODES_OF_A_ROW = Set.of(
            1118, // a row that is too large for its page
            1265, // data truncated
            1267, // a key has characters that its column's character set lacks
            1270, // the same, among three operands
            1300, // invalid character string
            1364, // no value for a column that has no default
            1366, // incorrect value for the column
            1369, // a view's check option
            1526, // no partition for the value
            1644, // a trigger's SIGNAL
            3819, // MySQL's check constraint
            3854, // MySQL cannot convert the string
            3988); // MySQL cannot convert the parameter's collation

    /** The two drivers describe columns differently, and neither gives all of this. Escaping can double a value's size in a packet. */
    private static final String COLUMNS = """
            SELECT COLUMN_NAME, DATA_TYPE, COLUMN_TYPE, IS_NULLABLE, CHARACTER_MAXIMUM_LENGTH, NUMERIC_PRECISION, NUMERIC_SCALE,
              DATETIME_PRECISION, LEAST(CHARACTER_OCTET_LENGTH, @@max_allowed_packet DIV 2) AS MAX_BYTES
            FROM information_schema.COLUMNS WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ? ORDER BY ORDINAL_POSITION""";

    /** The primary key's columns, with an empty name for one that takes two values as equal, and for any other unique index. */
    private static final String EXACT_KEY = """
            SELECT CASE WHEN INDEX_NAME = 'PRIMARY' AND SUB_PART IS NULL AND COLUMN_NAME IN (
                SELECT COLUMN_NAME FROM information_schema.COLUMNS
                WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ? AND (COLLATION_NAME IS NULL OR COLLATION_NAME = ?))
              THEN COLUMN_NAME ELSE '' END
            FROM information_schema.STATISTICS WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ? AND NON_UNIQUE = 0""";

    private static final Pattern ENUM_WORD = Pattern.compile("'((?:[^']|'')*+)'");

    /** InnoDB's limit for all columns of a key together. */
    private static final int KEY_BYTES = 3_072;

    private static final int BYTES_PER_CHAR = 4;

    private final boolean mariaDb;

    MySqlDialect(Connection connection) throws SQLException {
        super(connection);
        mariaDb = (metadata.getDatabaseProductName() + metadata.getDatabaseProductVersion()).contains("MariaDB");
    }

    /** With no database in the URL, a table needs its database's name before it. */
    @Override
    List<String> searchPath() throws SQLException {
        return sql.query("SELECT DATABASE() FROM DUAL WHERE DATABASE() IS NOT NULL", row -> row.getString(1));
    }

    @Override
    List<SqlColumn> columns(TableName table) throws SQLException {
        return sql.query(
                COLUMNS,
                row -> new SqlColumn(
                        row.getString("COLUMN_NAME"),
                        Types.NULL,
                        row.getString("DATA_TYPE"),
                        row.getString("IS_NULLABLE").equals("YES"),
                        typeOf(row)),
                table.schema(),
                table.table());
    }

    private static ColumnType typeOf(ResultSet column) throws SQLException {
        String name = column.getString("DATA_TYPE");
        String declared = column.getString("COLUMN_TYPE");
        int scale = column.getString("NUMERIC_SCALE") == null ? ColumnType.ANY : column.getInt("NUMERIC_SCALE");
        return switch (name) {
            case "char", "varchar" ->
                ColumnType.Text.of(column.getInt("CHARACTER_MAXIMUM_LENGTH"), name.equals("char"));
            case "tinytext", "text", "mediumtext", "longtext" ->
                ColumnType.Text.ofBytes(column.getInt("MAX_BYTES"), false, StandardCharsets.UTF_8);
            case "binary", "varbinary", "tinyblob", "blob", "mediumblob", "longblob" ->
                new ColumnType.Binary(column.getInt("MAX_BYTES"), name.equals("binary"));
            case "tinyint", "bit" ->
                new ColumnType.Whole(
                        name.equals("bit") ? 0 : Long.MIN_VALUE,
                        Long.MAX_VALUE,
                        declared.endsWith("(1)") ? Type.BOOLEAN : Type.LONG);
            case "smallint", "mediumint", "int" -> ColumnType.Whole.LONG;
            case "bigint" -> declared.contains("unsigned") ? new ColumnType.FixedPoint(20, 0) : ColumnType.Whole.LONG;
            // A smaller number would be taken for a year of two digits.
            case "year" -> new ColumnType.Whole(1901, 2155, Type.LONG);
            case "decimal" -> new ColumnType.FixedPoint(column.getInt("NUMERIC_PRECISION"), scale);
            case "float", "double" -> new ColumnType.Floating(name.equals("float"), true, scale);
            case "date" -> new ColumnType.Day();
            case "datetime", "timestamp" -> ColumnType.Timestamp.withDigits(false, column.getInt("DATETIME_PRECISION"));
            case "time" -> new ColumnType.TimeOfDay(column.getInt("DATETIME_PRECISION"));
            // Only MySQL's. MariaDB's JSON is a name for LONGTEXT.
            case "json" -> new ColumnType.Json(true);
            case "enum" ->
                new ColumnType.Choice(ENUM_WORD
                        .matcher(declared)
                        .results()
                        .map(word -> word.group(1).replace("''", "'").replace("\\\\", "\\"))
                        .toList());
            default -> new ColumnType.Other();
        };
    }

    @Override
    String typeFor(Type type, int keyColumns) {
        int keyBytes = KEY_BYTES / Math.max(1, keyColumns);
        return switch (type.kind()) {
            case STRING, OBJECT, LIST, RECORD ->
                (keyColumns > 0 ? "VARCHAR(" + keyBytes / BYTES_PER_CHAR + ")" : "LONGTEXT")
                        + " CHARACTER SET utf8mb4 COLLATE " + exactCollation();
            case LONG -> "BIGINT";
            case DOUBLE -> "DOUBLE";
            case DECIMAL -> "DECIMAL(65, 30)";
            case BOOLEAN -> "BOOLEAN";
            case DATE -> "DATE";
            // A TIMESTAMP has only the years 1970 to 2038.
            case TIMESTAMP -> "DATETIME(6)";
            case BYTES -> keyColumns > 0 ? "VARBINARY(" + keyBytes + ")" : "LONGBLOB";
        };
    }

    /** Even utf8mb4_bin ignores trailing spaces. */
    private String exactCollation() {
        return mariaDb ? "utf8mb4_nopad_bin" : "utf8mb4_0900_bin";
    }

    @Override
    String tableOptions() {
        return " ENGINE=InnoDB";
    }

    @Override
    void bind(PreparedStatement statement, int index, SqlColumn column, Object parameter) throws SQLException {
        super.bind(statement, index, column, withTimeAsText(parameter));
    }

    /** The server prints a FLOAT with six digits, and the drivers read TINYINT(1), BIT and YEAR as other types. */
    @Override
    String selected(SqlColumn column) {
        String name = super.selected(column);
        ColumnType type = column.type();
        if (type instanceof ColumnType.Day || type instanceof ColumnType.Timestamp) {
            return "CAST(" + name + " AS CHAR)";
        }
        if (type instanceof ColumnType.Whole) {
            return name + " + 0";
        }
        return type instanceof ColumnType.Floating ? name + " + 0E0" : name;
    }

    @Override
    @Nullable
    Object readTime(ResultSet row, int index, ColumnType type) throws SQLException, BadValueException {
        return timeFromText(row.getString(index), type);
    }

    @Override
    Optional<String> sameText(String column) {
        return Optional.of(
                "CAST(CONVERT(" + column + " USING utf8mb4) AS BINARY) = CAST(CONVERT(? USING utf8mb4) AS BINARY)");
    }

    /** ON DUPLICATE KEY updates whichever row conflicts, in any unique index, so it suits only a table with just that key. */
    @Override
    Optional<Clause> upsert(RowSql row) throws SQLException {
        TableName table = row.table().name();
        List<String> key = sql.query(
                EXACT_KEY,
                found -> found.getString(1),
                table.schema(),
                table.table(),
                exactCollation(),
                table.schema(),
                table.table());
        return row.canUpsertOn(key)
                ? Optional.of(Clause.of(
                        "%s ON DUPLICATE KEY UPDATE %s",
                        row.insert(), row.assignments(column -> "VALUES(" + column + ")")))
                : Optional.empty();
    }

    @Override
    boolean blamesTheRow(SQLException failure) {
        return super.blamesTheRow(failure) || CODES_OF_A_ROW.contains(failure.getErrorCode());
    }

    /**
     * A TIMESTAMP column is converted from and to the session's zone. Without strict mode, the server stores the nearest
     * value that fits. The other two modes keep 0 from becoming a serial number, and empty text from becoming null.
     */
    @Override
    void prepareSession() throws SQLException {
        sql.execute(
                "SET time_zone = '+00:00', sql_mode = CONCAT(REPLACE(@@sql_mode, 'EMPTY_STRING_IS_NULL', ''), ',STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO')");
    }

    @Override
    List<String> abandonmentSettings() {
        return mariaDb ? List.of("idle_transaction_timeout = 30") : List.of();
    }
}
