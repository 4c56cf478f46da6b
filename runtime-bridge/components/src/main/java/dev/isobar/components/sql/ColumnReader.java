package dev.isobar.components.sql;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Decimals;
import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.api.ValueText;
import dev.isobar.components.format.FieldReader;
import dev.isobar.components.format.WantedColumn;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one column of a result into one field. A value of another type is read as its text would be in a message. */
final class ColumnReader {
    private final SqlDialect dialect;
    private final SqlColumn column;
    private final Field field;
    private final FieldReader fromText;

    ColumnReader(SqlDialect dialect, SqlColumn column, WantedColumn wanted) {
        this.dialect = dialect;
        this.column = column;
        this.field = wanted.field();
        this.fromText = new FieldReader(List.of(wanted));
    }

    String selected() {
        return wantsDriversText() ? dialect.quoted(column.name()) : dialect.selected(column);
    }

    @Nullable
    Object read(ResultSet row, int index) throws SQLException, BadValueException {
        Object stored;
        try {
            stored = wantsDriversText() ? driversText(row, index) : dialect.read(row, index, column);
            if (stored instanceof BigDecimal number) {
                stored = Decimals.checked(number);
            } else if (stored instanceof LocalDate || stored instanceof Instant) {
                // PostgreSQL's infinity arrives as the year 999,999,999.
                ColumnType.inCalendar(stored);
            } else if (stored instanceof Double number && !Double.isFinite(number) && field.type() != Type.DOUBLE) {
                throw Conversions.isNot(stored, "a " + field.type());
            }
        } catch (BadValueException | ColumnType.Inexact e) {
            throw new BadValueException(field.name() + ": " + e.getMessage());
        }
        if (field.type() instanceof Type.Scalar && field.type().javaType(true).isInstance(stored)) {
            return stored;
        }
        return fromText.inOrder(Collections.singletonList(stored == null ? null : ValueText.of(stored)))
                .get(0);
    }

    private boolean wantsDriversText() {
        return field.type() == Type.STRING && !(column.type() instanceof ColumnType.Text);
    }

    private @Nullable String driversText(ResultSet row, int index) throws SQLException, BadValueException {
        String text = row.getString(index);
        if (text != null && column.type().proposed() == Type.BYTES && text.indexOf('\uFFFD') >= 0) {
            throw new BadValueException("the value is not text. Give the field the type bytes");
        }
        return text;
    }
}
