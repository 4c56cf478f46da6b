package dev.isobar.components.compute;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Decimals;
import dev.isobar.api.Field;
import dev.isobar.api.Row;
import dev.isobar.api.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns what an expression gave into the value that a tuple holds for a field's type. */
final class FormulaResults {
    private FormulaResults() {}

    /** The messages start with the field's name. */
    static @Nullable Object checked(Field field, @Nullable Object value) throws BadValueException {
        try {
            return checked(field.type(), field.optional(), "the field", value);
        } catch (BadValueException e) {
            throw new BadValueException(field.name() + ": " + e.getMessage());
        }
    }

    private static @Nullable Object checked(Type type, boolean optional, String what, @Nullable Object value)
            throws BadValueException {
        if (value == null) {
            if (!optional) {
                throw new BadValueException("the expression gave null, and " + what + " is not optional");
            }
            return null;
        }
        if (value instanceof Double number && !Double.isFinite(number)) {
            throw new BadValueException("the expression gave " + number + ", as a division by zero does");
        }
        if (type == Type.OBJECT) {
            return value;
        }
        if (!type.javaType(true).isInstance(value)) {
            throw new BadValueException(
                    "the expression gave a " + value.getClass().getName() + ", and " + what + " is a " + type);
        }
        if (type instanceof Type.ListOf list) {
            List<@Nullable Object> items = new ArrayList<>();
            for (Object item : (List<?>) value) {
                items.add(checked(list.item(), list.optional(), "an item of the list", item));
            }
            return items;
        }
        if (type instanceof Type.RecordOf record) {
            List<@Nullable Object> members = new ArrayList<>();
            for (Field member : record.fields()) {
                Object given = ((Row) value).values().get(members.size());
                members.add(checked(member.type(), member.optional(), member.name(), given));
            }
            return new Row(record.names(), members);
        }
        return value instanceof BigDecimal decimal ? Decimals.checked(decimal) : value;
    }
}
