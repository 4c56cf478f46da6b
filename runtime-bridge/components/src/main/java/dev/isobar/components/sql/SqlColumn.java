package dev.isobar.components.sql;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import dev.isobar.components.cell.FoundColumn;
import dev.isobar.components.format.WritableValues;
import java.sql.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table.
 *
 * @param jdbcType one of {@link Types}
 * @param typeName the database's name for its type, in lower case
 */
record SqlColumn(String name, int jdbcType, String typeName, boolean nullable, ColumnType type) {
    /** The value as the column takes it, unless that would change it. */
    @Nullable
    Object parameter(@Nullable Object value) throws BadValueException {
        try {
            // Given null, MySQL's TIMESTAMP NOT NULL can take the current time.
            if (value == null && !nullable && type instanceof ColumnType.Timestamp) {
                throw new BadValueException("it has no value");
            }
            if (value instanceof Row || value instanceof List) {
                WritableValues.check(new Row(List.of(name), List.of(value)));
            }
            return value == null ? null : type.parameter(value);
        } catch (BadValueException | ColumnType.Inexact e) {
            throw cannotHold(e);
        }
    }

    /** As {@link #parameter}, for a lookup's key. */
    Object compared(Object value) throws BadValueException, ColumnType.Inexact {
        try {
            return type.compared(value);
        } catch (BadValueException e) {
            throw cannotHold(e);
        }
    }

    private BadValueException cannotHold(Exception why) {
        return new BadValueException(
                "the column %s (%s) cannot hold the value: %s".formatted(name, typeName, why.getMessage()));
    }

    FoundColumn found(String title) {
        return new FoundColumn(title, type.proposed(), nullable);
    }
}
