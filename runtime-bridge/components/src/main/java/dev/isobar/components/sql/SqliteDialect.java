package dev.isobar.components.sql;

import dev.isobar.api.Bytes;
import dev.isobar.api.Type;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.temporal.Temporal;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** SQLite, where a column's declared type only says how it converts values. Its documentation calls that affinity. */
final class SqliteDialect extends SqlDialect {
    /** SQLITE_TOOBIG, SQLITE_CONSTRAINT and SQLITE_MISMATCH. The driver gives no SQLSTATE. */
    private static final Set<Integer> CODES_OF_A_ROW = Set.of(18, 19, 20);

    /** A column of text whose name says what the text is. Under any name with no TEXT in it, a decimal would become a double. */
    private static final String DECIMAL = "DECIMAL TEXT";

    /** The primary key's columns, and an empty name if its index takes two different texts as equal. */
    private static final String EXACT_KEY = """
            SELECT name FROM pragma_table_info(?) WHERE pk > 0
            UNION ALL
            SELECT '' FROM pragma_index_list(?) AS list, pragma_index_xinfo(list.name) AS part
            WHERE list.origin = 'pk' AND part.key AND upper(part.coll) <> 'BINARY'""";

    SqliteDialect(Connection connection) throws SQLException {
        super(connection);
    }

    /** The cases that SQLite itself tells apart come in its order. */
    @Override
    ColumnType typeOf(TableName table, Declared column) {
        String name = column.typeName();
        if (name.contains("int")) {
            return ColumnType.Whole.LONG;
        }
        if (name.matches(".*(char|clob|text).*")) {
            return new ColumnType.Text(
                    ColumnType.ANY,
                    false,
                    Optional.empty(),
                    name.equalsIgnoreCase(DECIMAL) ? Type.DECIMAL : Type.STRING);
        }
        if (name.isEmpty() || name.contains("blob")) {
            return new ColumnType.Dynamic(false, name.isEmpty() ? Type.STRING : Type.BYTES);
        }
        if (name.matches(".*(real|floa|doub).*")) {
            return ColumnType.Floating.DOUBLE;
        }
        return switch (name.replaceFirst("[ (].*", "")) {
            case "date" -> new ColumnType.Day();
            case "datetime", "timestamp" -> ColumnType.Timestamp.withDigits(false, ColumnType.ANY);
            case "bool", "boolean" -> new ColumnType.Flag();
            case "decimal", "numeric" -> new ColumnType.Dynamic(true, Type.DECIMAL);
            default -> new ColumnType.Dynamic(true, Type.STRING);
        };
    }

    @Override
    String typeFor(Type type, int keyColumns) {
        return switch (type.kind()) {
            case STRING, OBJECT, LIST, RECORD -> "TEXT";
            case LONG -> "BIGINT";
            case DOUBLE -> "REAL";
            case DECIMAL -> DECIMAL;
            case BOOLEAN -> "BOOLEAN";
            case DATE -> "DATE";
            case TIMESTAMP -> "TIMESTAMP";
            case BYTES -> "BLOB";
        };
    }

    /** A time is text, such as 2024-03-31T14:05. Keys are compared as that text, so its form must never change. */
    @Override
    void bind(PreparedStatement statement, int index, SqlColumn column, Object parameter) throws SQLException {
        super.bind(statement, index, column, parameter instanceof Temporal ? parameter.toString() : parameter);
    }

    /** Any column can hold a value of any type. */
    @Override
    @Nullable
    Object read(ResultSet row, int index, SqlColumn column) throws SQLException {
        Object value = row.getObject(index);
        return value instanceof byte[] bytes ? Bytes.of(bytes) : value;
    }

    @Override
    Optional<String> sameText(String column) {
        return Optional.of(column + " = ? COLLATE BINARY");
    }

    @Override
    Optional<Clause> upsert(RowSql row) throws SQLException {
        String table = row.table().name().table();
        return row.canUpsertOn(sql.query(EXACT_KEY, found -> found.getString(1), table, table))
                ? Optional.of(row.insertOnConflict())
                : Optional.empty();
    }

    /** A trigger or a constraint can end the transaction, unknown to the driver, after which each statement would commit. */
    @Override
    void rollback() throws SQLException {
        try {
            super.rollback();
        } catch (SQLException noTransaction) {
            sql.execute("BEGIN");
        }
    }

    @Override
    boolean blamesTheRow(SQLException failure) {
        return CODES_OF_A_ROW.contains(failure.getErrorCode());
    }
}
