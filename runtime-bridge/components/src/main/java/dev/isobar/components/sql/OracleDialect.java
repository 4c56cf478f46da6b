package dev.isobar.components.sql;

import dev.isobar.api.Bytes;
import dev.isobar.api.Type;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.Set;

/** What Oracle does otherwise than standard SQL. Written from its documentation; no test runs it on a server. */
final class OracleDialect extends StandardDialect {
    /** A value too large for its column, a null in an update, and a value too long to bind. */
    private static final Set<Integer> CODES_OF_A_ROW = Set.of(12899, 1407, 1461);

    /** The numbers of RAISE_APPLICATION_ERROR, as in a trigger. */
    private static final int FIRST_USER_CODE = 20_000;

    private static final int LAST_USER_CODE = 20_999;
    private static final int NUMBER_DIGITS = 38;
    private static final int LARGEST_SIZE = 2_000;

    OracleDialect(Connection connection) throws SQLException {
        super(connection);
    }

    @Override
    ColumnType typeOf(TableName table, Declared column) throws SQLException {
        return switch (column.typeName()) {
            case "binary_double" -> ColumnType.Floating.DOUBLE;
            case "binary_float" -> new ColumnType.Floating(true, true, ColumnType.ANY);
            // A decimal, whose size is given in binary digits.
            case "float" -> new ColumnType.Decimal(Math.min(NUMBER_DIGITS, (int) (column.size() * Math.log10(2))));
            case "number" -> column.size() > 0 ? super.typeOf(table, column) : new ColumnType.Decimal(NUMBER_DIGITS);
            case "date" -> ColumnType.Timestamp.withDigits(false, 0);
            default ->
                column.typeName().endsWith("time zone")
                        ? ColumnType.Timestamp.withDigits(true, column.scale())
                        : super.typeOf(table, column);
        };
    }

    @Override
    String typeFor(Type type, int keyColumns) {
        int size = LARGEST_SIZE / Math.max(1, keyColumns);
        return switch (type.kind()) {
            case STRING, OBJECT, LIST, RECORD -> "NVARCHAR2(" + size + ")";
            case LONG -> "NUMBER(19)";
            case DOUBLE -> "BINARY_DOUBLE";
            case DECIMAL -> "NUMBER";
            case BOOLEAN -> "NUMBER(1)";
            case DATE -> "DATE";
            // A time with a zone cannot be in a key.
            case TIMESTAMP -> "TIMESTAMP(9)";
            case BYTES -> "RAW(" + size + ")";
        };
    }

    @Override
    void bind(PreparedStatement statement, int index, SqlColumn column, Object parameter) throws SQLException {
        if (parameter.equals("") || (parameter instanceof Bytes bytes && bytes.length() == 0)) {
            throw new SQLDataException("Oracle would store the empty value of " + column.name() + " as null");
        }
        if (parameter instanceof String text && column.typeName().startsWith("n")) {
            statement.setNString(index, text);
        } else {
            super.bind(statement, index, column, parameter);
        }
    }

    @Override
    boolean blamesTheRow(SQLException failure) {
        int code = failure.getErrorCode();
        return super.blamesTheRow(failure)
                || CODES_OF_A_ROW.contains(code)
                || (code >= FIRST_USER_CODE && code <= LAST_USER_CODE);
    }

    @Override
    boolean defersConstraints() {
        return true;
    }
}
