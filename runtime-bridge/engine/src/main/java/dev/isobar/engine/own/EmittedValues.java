package dev.isobar.engine.own;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Bytes;
import dev.isobar.api.Decimals;
import dev.isobar.api.Field;
import dev.isobar.api.Row;
import dev.isobar.api.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Checks what the user's code emits against the drawing's types, at any depth, and gives it the form that it has in a tuple.
 * A value that does not fit causes an {@link IllegalArgumentException}.
 */
enum EmittedValues {
    OF_A_CLASS("class"),
    OF_A_SCRIPT("script");

    private final String code;

    EmittedValues(String code) {
        this.code = code;
    }

    /** Lists and records are copied, so the code may go on changing its own. {@code path} names the place in messages. */
    Object checked(String path, Type type, Object value) {
        if (type instanceof Type.ListOf list && value instanceof List<?> items) {
            List<@Nullable Object> copy = new ArrayList<>(items.size());
            for (Object item : items) {
                copy.add(part(path + "[" + copy.size() + "]", list.item(), list.optional(), item));
            }
            return copy;
        }
        if (type instanceof Type.RecordOf record && value instanceof Row row) {
            return record(path, record, byName(path, row));
        }
        if (type instanceof Type.RecordOf record && value instanceof Map<?, ?> members) {
            return record(path, record, members);
        }
        if (type == Type.DECIMAL && value instanceof BigDecimal decimal) {
            return inRange(path, decimal);
        }
        if (type == Type.LONG && value instanceof Integer number) {
            return number.longValue();
        }
        if (type == Type.BYTES && value instanceof byte[] content) {
            return Bytes.of(content);
        }
        if (!type.javaType(true).isInstance(value)) {
            throw mismatch(
                    "a " + value.getClass().getSimpleName(),
                    path,
                    "takes a " + (this == OF_A_CLASS ? type.javaType(true).getSimpleName() : type));
        }
        return value;
    }

    private Map<String, @Nullable Object> byName(String path, Row row) {
        if (row.fields().size() != row.values().size()) {
            throw mismatch(row.values().size() + " values", path, "has the members " + row.fields());
        }
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (int i = 0; i < row.fields().size(); i++) {
            members.put(row.fields().get(i), row.values().get(i));
        }
        return members;
    }

    private Row record(String path, Type.RecordOf type, Map<?, ?> members) {
        List<String> names = type.names();
        for (Object name : members.keySet()) {
            if (!names.contains(name)) {
                throw mismatch("the member " + name, path, "has the members " + names);
            }
        }
        List<@Nullable Object> values = new ArrayList<>(names.size());
        for (Field member : type.fields()) {
            values.add(part(path + "." + member.name(), member.type(), member.optional(), members.get(member.name())));
        }
        return new Row(names, values);
    }

    private @Nullable Object part(String path, Type type, boolean optional, @Nullable Object value) {
        if (value == null && !optional) {
            throw mismatch("no value", path, "is not optional");
        }
        return value == null ? null : checked(path, type, value);
    }

    private static BigDecimal inRange(String path, BigDecimal decimal) {
        try {
            return Decimals.checked(decimal);
        } catch (BadValueException e) {
            throw new IllegalArgumentException(path + ": " + e.getMessage(), e);
        }
    }

    IllegalArgumentException mismatch(String emitted, String path, String rule) {
        return new IllegalArgumentException(
                "The " + code + " emitted " + emitted + " for the field " + path + ", which " + rule);
    }

    @Override
    public String toString() {
        return code;
    }
}
