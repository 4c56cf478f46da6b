package dev.isobar.components.sql;

import dev.isobar.api.Type;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Optional;

/** H2, embedded or as a server. */
final class H2Dialect extends SqlDialect {
    private static final int ADMIN_RIGHTS_REQUIRED = 90040;

    private boolean mayForce = true;

    H2Dialect(Connection connection) throws SQLException {
        super(connection);
    }

    @Override
    ColumnType typeOf(TableName table, Declared column) throws SQLException {
        if (column.typeName().startsWith("enum")) {
            return new ColumnType.Choice(
                    sql.query("""
                    SELECT v.VALUE_NAME FROM INFORMATION_SCHEMA.COLUMNS c JOIN INFORMATION_SCHEMA.ENUM_VALUES v
                      ON (v.OBJECT_SCHEMA, v.OBJECT_NAME, v.ENUM_IDENTIFIER) = (c.TABLE_SCHEMA, c.TABLE_NAME, c.DTD_IDENTIFIER)
                    WHERE c.TABLE_SCHEMA = ? AND c.TABLE_NAME = ? AND c.COLUMN_NAME = ? ORDER BY v.VALUE_ORDINAL""", row -> row.getString(1), table.schema(), table.table(), column.name()));
        }
        return switch (column.typeName()) {
            case "decfloat" -> new ColumnType.Decimal(column.limit());
            case "json" -> new ColumnType.Json(false);
            case "uuid" -> new ColumnType.Other();
            // FLOAT(n) has the JDBC type FLOAT in both precisions.
            case "real" -> new ColumnType.Floating(true, false, ColumnType.ANY);
            default -> super.typeOf(table, column);
        };
    }

    @Override
    boolean hasNaN() {
        return true;
    }

    @Override
    String typeFor(Type type, int keyColumns) {
        return switch (type.kind()) {
            case STRING, OBJECT, LIST, RECORD -> "VARCHAR";
            case LONG -> "BIGINT";
            case DOUBLE -> "DOUBLE PRECISION";
            // A NUMERIC with no scale rounds to whole numbers.
            case DECIMAL -> "DECFLOAT";
            case BOOLEAN -> "BOOLEAN";
            case DATE -> "DATE";
            case TIMESTAMP -> "TIMESTAMP(9) WITH TIME ZONE";
            case BYTES -> "VARBINARY";
        };
    }

    /** A JSON column parses bytes, but takes text as one JSON string. */
    @Override
    void bind(PreparedStatement statement, int index, SqlColumn column, Object parameter) throws SQLException {
        if (column.type() instanceof ColumnType.Json) {
            statement.setBytes(index, parameter.toString().getBytes(StandardCharsets.UTF_8));
        } else {
            super.bind(statement, index, column, parameter);
        }
    }

    @Override
    Optional<String> sameText(String column) {
        return Optional.of("STRINGTOUTF8(" + column + ") = STRINGTOUTF8(?)");
    }

    @Override
    Optional<Clause> upsert(RowSql row) {
        return Optional.of(row.merge(row.table().quotedName(), "DUAL"));
    }

    /** H2 writes a commit to its file half a second later. Only an admin can make it write at once. */
    @Override
    void forceCommit() throws SQLException {
        try {
            if (mayForce) {
                sql.execute("CHECKPOINT");
            }
        } catch (SQLException e) {
            if (e.getErrorCode() != ADMIN_RIGHTS_REQUIRED) {
                throw e;
            }
            mayForce = false;
        }
    }
}
