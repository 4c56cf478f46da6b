package dev.isobar.components.sql;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Type;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** SQL Server and Azure SQL, through Microsoft's driver. Written from their documentation and the driver's source; no test runs it on a server. */
final class SqlServerDialect extends SqlDialect {
    /** The driver gives a standard SQLSTATE to only five of these, and to none under {@code xopenStates}. */
    private static final Set<Integer> CODES_OF_A_ROW = Set.of(
            220, 232, 236, 244, 248, 294, 8115, // overflow
            235, 241, 242, 245, 293, 295, 8114, 8169, // a failed conversion
            511, 611, 1946, // a row or an index entry that is too large
            513, 515, 547, 550, 2601, 2627, // a rule, a null, a constraint, a view's check option, a duplicate key
            2628, 8152, // truncation
            3609, // a trigger has rolled back
            8134, // division by zero, in a check or a computed column
            13609); // malformed JSON

    /** The errors of text that is not well-formed, for a column of type xml. */
    private static final int FIRST_XML_CODE = 9_400;

    private static final int LAST_XML_CODE = 9_480;

    /** The numbers from here on are those of THROW and RAISERROR, as in a trigger. */
    private static final int FIRST_USER_CODE = 50_000;

    private static final String CODE_PAGE = """
            SELECT CAST(COLLATIONPROPERTY(collation_name, 'CodePage') AS INT) FROM sys.columns
            WHERE object_id = OBJECT_ID(?) AND name = ?""";

    private static final int UTF_8_CODE_PAGE = 65_001;

    /** The limit for all columns of a clustered key together. */
    private static final int KEY_BYTES = 900;

    /** A larger size stands for MAX. */
    private static final int LARGEST_SIZE = 8_000;

    SqlServerDialect(Connection connection) throws SQLException {
        super(connection);
    }

    /** Brackets work whatever QUOTED_IDENTIFIER is. */
    @Override
    String quoted(String name) {
        return "[" + name.replace("]", "]]") + "]";
    }

    @Override
    List<String> searchPath() throws SQLException {
        return Stream.concat(super.searchPath().stream(), Stream.of("dbo"))
                .distinct()
                .toList();
    }

    @Override
    ColumnType typeOf(TableName table, Declared column) throws SQLException {
        String name = column.typeName();
        int limit = column.limit() > LARGEST_SIZE ? ColumnType.ANY : column.limit();
        return switch (name) {
            case "char", "varchar", "text" ->
                ColumnType.Text.ofBytes(limit, name.equals("char"), encodingOf(table, column));
            case "nchar", "nvarchar", "ntext" ->
                ColumnType.Text.ofBytes(
                        limit == ColumnType.ANY ? limit : 2 * limit, name.equals("nchar"), StandardCharsets.UTF_16LE);
            case "uniqueidentifier", "xml", "sql_variant" -> new ColumnType.Other();
            case "datetimeoffset" -> ColumnType.Timestamp.withDigits(true, column.scale());
            // It counts in 300ths of a second, and only whole hundredths are sure to be among those.
            case "datetime" -> ColumnType.Timestamp.withDigits(false, 2);
            case "smalldatetime" -> new ColumnType.Timestamp(false, Duration.ofMinutes(1));
            default -> super.typeOf(table, column);
        };
    }

    /** The server stores a similar letter or a question mark for a character that the column's code page lacks. */
    private Charset encodingOf(TableName table, Declared column) throws SQLException {
        int page = sql.query(CODE_PAGE, row -> row.getInt(1), quoted(table), column.name()).stream()
                .findFirst()
                .orElse(0);
        if (page == UTF_8_CODE_PAGE) {
            return StandardCharsets.UTF_8;
        }
        return Stream.of("windows-" + page, "cp" + page)
                .filter(Charset::isSupported)
                .findFirst()
                .map(Charset::forName)
                .orElse(StandardCharsets.US_ASCII);
    }

    @Override
    String typeFor(Type type, int keyColumns) {
        int keyBytes = KEY_BYTES / Math.max(1, keyColumns);
        return switch (type.kind()) {
            case STRING, OBJECT, LIST, RECORD ->
                keyColumns > 0 ? "NVARCHAR(" + keyBytes / 2 + ") COLLATE Latin1_General_100_BIN2" : "NVARCHAR(MAX)";
            case LONG -> "BIGINT";
            case DOUBLE -> "FLOAT(53)";
            case DECIMAL -> "DECIMAL(38, 18)";
            case BOOLEAN -> "BIT";
            case DATE -> "DATE";
            // TIMESTAMP is a row's version here.
            case TIMESTAMP -> "DATETIMEOFFSET(7)";
            case BYTES -> keyColumns > 0 ? "VARBINARY(" + keyBytes + ")" : "VARBINARY(MAX)";
        };
    }

    @Override
    void bind(PreparedStatement statement, int index, SqlColumn column, Object parameter) throws SQLException {
        if (withTimeAsText(parameter) instanceof String text) {
            statement.setNString(index, text);
        } else {
            super.bind(statement, index, column, parameter);
        }
    }

    /** Style 126 is ISO 8601. */
    @Override
    String selected(SqlColumn column) {
        return column.type() instanceof ColumnType.Day || column.type() instanceof ColumnType.Timestamp
                ? "CONVERT(VARCHAR(40), " + super.selected(column) + ", 126)"
                : super.selected(column);
    }

    @Override
    @Nullable
    Object readTime(ResultSet row, int index, ColumnType type) throws SQLException, BadValueException {
        return timeFromText(row.getString(index), type);
    }

    /** Every collation ignores trailing spaces, which is why a mark follows each text. */
    @Override
    Optional<String> sameText(String column) {
        return Optional.of("(CAST(" + column + " AS NVARCHAR(MAX)) + N'.') COLLATE Latin1_General_100_BIN2 = ? + N'.'");
    }

    /** Without HOLDLOCK, two tasks could both find a key missing. A MERGE must end in a semicolon. */
    @Override
    Optional<Clause> upsert(RowSql row) {
        return Optional.of(Clause.of(
                "%s;",
                row.merge(row.table().quotedName() + " WITH (HOLDLOCK)", "(SELECT 1 AS isobar_one) AS isobar_source")));
    }

    @Override
    boolean blamesTheRow(SQLException failure) {
        int code = failure.getErrorCode();
        return super.blamesTheRow(failure)
                || CODES_OF_A_ROW.contains(code)
                || (code >= FIRST_XML_CODE && code <= LAST_XML_CODE)
                || code >= FIRST_USER_CODE;
    }

    /** The driver sends text as NVARCHAR, for which the server may scan the table, and so wait for every other writer's row. */
    @Override
    String commitId() {
        return "CAST(? AS CHAR(36))";
    }

    /** With the warnings off, text that is too long is cut, and an overflow gives null. */
    @Override
    void prepareSession() throws SQLException {
        sql.execute("SET ANSI_WARNINGS ON");
    }
}
