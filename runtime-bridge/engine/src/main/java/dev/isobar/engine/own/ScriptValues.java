package dev.isobar.engine.own;

import static dev.isobar.engine.own.EmittedValues.OF_A_SCRIPT;

import dev.isobar.api.Bytes;
import dev.isobar.api.Field;
import dev.isobar.api.JsonRows;
import dev.isobar.api.Row;
import dev.isobar.api.Type;
import dev.isobar.api.ValueText;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Converts values to and from the JSON of Storm's multilang protocol. Timestamps, dates and bytes travel as text. So do
 * decimals, because the parsers at both ends would read a number into a double.
 */
final class ScriptValues {
    /** Parsing takes quadratic time, and no decimal needs nearly as many characters. */
    private static final int MAX_DECIMAL_CHARS = 1_000;

    private static final int QUOTED_CHARS = 60;

    private ScriptValues() {}

    static @Nullable Object toJson(@Nullable Object value) {
        if (value instanceof Row record) {
            Map<String, @Nullable Object> members = new LinkedHashMap<>();
            for (int i = 0; i < record.fields().size(); i++) {
                members.put(record.fields().get(i), toJson(record.values().get(i)));
            }
            return members;
        }
        if (value instanceof List<?> items) {
            List<@Nullable Object> copy = new ArrayList<>(items);
            copy.replaceAll(ScriptValues::toJson);
            return copy;
        }
        return value instanceof BigDecimal
                        || value instanceof Instant
                        || value instanceof LocalDate
                        || value instanceof Bytes
                ? ValueText.of(value)
                : value;
    }

    /** The value of a field that a script emitted. Throws an {@link IllegalArgumentException} if it does not fit the type. */
    static @Nullable Object fromJson(String field, Type type, @Nullable Object json) {
        Object value = converted(field, type, json);
        return switch (type.kind()) {
            // These pass as they are, since a card downstream may well take a number for a string.
            case STRING, LONG, DOUBLE, BOOLEAN, TIMESTAMP, OBJECT -> value;
            case DECIMAL, DATE, BYTES, LIST, RECORD -> value == null ? null : OF_A_SCRIPT.checked(field, type, value);
        };
    }

    /** The parser's own lists and maps are replaced, since they have no serializer. */
    private static @Nullable Object converted(String path, Type type, @Nullable Object json) {
        if (json instanceof String text) {
            return parsed(path, type, text);
        }
        if (json instanceof Number number) {
            return number(path, type, number);
        }
        if (json instanceof List<?> items) {
            Type item = type instanceof Type.ListOf list ? list.item() : Type.OBJECT;
            List<@Nullable Object> copy = new ArrayList<>(items.size());
            items.forEach(one -> copy.add(converted(path + "[" + copy.size() + "]", item, one)));
            return copy;
        }
        if (json instanceof Map<?, ?> members) {
            Map<Object, @Nullable Object> copy = new HashMap<>(members);
            copy.replaceAll((name, one) -> converted(path + "." + name, memberType(type, String.valueOf(name)), one));
            return copy;
        }
        return json;
    }

    private static Type memberType(Type owner, String name) {
        return owner instanceof Type.RecordOf record
                ? record.field(name).map(Field::type).orElse(Type.OBJECT)
                : Type.OBJECT;
    }

    private static Object parsed(String path, Type type, String text) {
        try {
            return switch (type.kind()) {
                case DECIMAL -> text.length() > MAX_DECIMAL_CHARS ? text : new BigDecimal(text);
                case DATE -> LocalDate.parse(text);
                case TIMESTAMP -> Instant.parse(text);
                case BYTES -> Bytes.fromBase64(text);
                default -> text;
            };
        } catch (IllegalArgumentException | DateTimeException e) {
            String quoted =
                    JsonRows.text(text.length() > QUOTED_CHARS ? text.substring(0, QUOTED_CHARS) + "..." : text);
            throw OF_A_SCRIPT.mismatch(quoted, path, type == Type.BYTES ? "takes Base64" : "takes a " + type);
        }
    }

    private static Object number(String path, Type type, Number number) {
        boolean isWhole = !(number instanceof Double || number instanceof Float || number instanceof BigDecimal);
        if (type == Type.DECIMAL && !isWhole) {
            throw OF_A_SCRIPT.mismatch(
                    "the floating-point number " + number,
                    path,
                    "is a decimal. Emit a decimal, or its digits as text, so that it is exact");
        }
        if (type == Type.DECIMAL) {
            return new BigDecimal(number.toString());
        }
        if (type == Type.DOUBLE || number instanceof BigDecimal) {
            return number.doubleValue();
        }
        return number instanceof Integer ? (Object) number.longValue() : number;
    }
}
