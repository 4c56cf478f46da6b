package dev.isobar.components.sql;

import dev.isobar.api.Type;
import dev.isobar.components.cell.FoundColumn;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * A column as the database describes it.
 *
 * @param type one of {@link Types}
 */
record SqlColumn(String name, int type, String typeName, boolean nullable) {
    /** A time goes into a column that has no zone as UTC, whatever the zones of the worker and the server. */
    void bind(PreparedStatement statement, int index, @Nullable Object value) throws SQLException {
        if (value == null) {
            statement.setNull(index, type);
        } else if (isText() || !(value instanceof Number || value instanceof Boolean || value instanceof Instant)) {
            statement.setString(index, value.toString());
        } else if (value instanceof Instant time) {
            boolean zoned = type == Types.TIMESTAMP_WITH_TIMEZONE || typeName.equals("timestamptz");
            statement.setObject(
                    index, zoned ? time.atOffset(ZoneOffset.UTC) : LocalDateTime.ofInstant(time, ZoneOffset.UTC));
        } else {
            statement.setObject(index, value);
        }
    }

    private boolean isText() {
        return switch (type) {
            case Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR, Types.NCHAR, Types.NVARCHAR, Types.LONGNVARCHAR -> true;
            default -> false;
        };
    }

    FoundColumn found() {
        Type value = switch (type) {
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> Type.LONG;
            case Types.REAL, Types.FLOAT, Types.DOUBLE, Types.NUMERIC, Types.DECIMAL -> Type.DOUBLE;
            case Types.BIT, Types.BOOLEAN -> Type.BOOLEAN;
            case Types.DATE, Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE -> Type.TIMESTAMP;
            default -> Type.STRING;
        };
        return new FoundColumn(name, value, nullable);
    }
}
