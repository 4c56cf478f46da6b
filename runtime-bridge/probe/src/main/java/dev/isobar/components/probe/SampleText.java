package dev.isobar.components.probe;

import dev.isobar.components.probe.protocol.WorkerJson;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Turns a tuple's values into text. They are the user's objects, so toString() may throw, which must not fail the task.
 */
final class SampleText {
    private static final int LONGEST_KEY = 80;
    private static final int MOST_BYTES = 512;

    /** More than a tap shows of a tuple. */
    private static final int MOST_CHARS = 5_000;

    // By name, since the probe also goes into jars that lack Isobar's API.
    private static final String ROW = "dev.isobar.api.Row";
    private static final String BYTES = "dev.isobar.api.Bytes";

    private SampleText() {}

    /** The value's type as a topology file names it, or else its class. */
    static String type(@Nullable Object value) {
        if (value == null) {
            return "null";
        }
        if (value instanceof String) {
            return "string";
        }
        if (value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return "long";
        }
        if (value instanceof Double || value instanceof Float) {
            return "double";
        }
        if (value instanceof Boolean) {
            return "boolean";
        }
        if (value instanceof BigDecimal) {
            return "decimal";
        }
        if (value instanceof LocalDate) {
            return "date";
        }
        if (value instanceof Instant) {
            return "timestamp";
        }
        if (value instanceof List) {
            return "list";
        }
        return switch (value.getClass().getName()) {
            case ROW -> "record";
            case BYTES -> "bytes";
            default -> value.getClass().getTypeName();
        };
    }

    /** A list or a record is JSON, which ends in … if it is cut short. */
    static String of(@Nullable Object value) {
        return text(value, false);
    }

    private static String text(@Nullable Object value, boolean asKey) {
        try {
            if (value instanceof byte[] bytes) {
                return HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, MOST_BYTES))
                        + (bytes.length > MOST_BYTES ? "…" : "");
            }
            if (value instanceof BigDecimal decimal && Math.abs((long) decimal.scale()) <= MOST_CHARS) {
                return (asKey ? decimal.stripTrailingZeros() : decimal).toPlainString();
            }
            if (value instanceof List || isRecord(value)) {
                StringBuilder json = new StringBuilder();
                appendJson(json, value, asKey);
                return json.length() > MOST_CHARS ? json.substring(0, MOST_CHARS) + "…" : json.toString();
            }
            return value instanceof Object[] array ? Arrays.deepToString(array) : "" + value;
        } catch (ReflectiveOperationException
                | RuntimeException
                | StackOverflowError
                | LinkageError
                | AssertionError e) {
            return "(toString threw " + e.getClass().getName() + ")";
        }
    }

    private static boolean isRecord(@Nullable Object value) {
        return value != null && value.getClass().getName().equals(ROW);
    }

    private static void appendJson(StringBuilder json, @Nullable Object value, boolean asKey)
            throws ReflectiveOperationException {
        if (value instanceof List<?> items) {
            appendParts(json.append('['), List.of(), items, asKey).append(']');
        } else if (value != null && isRecord(value)) {
            List<?> names = (List<?>) value.getClass().getMethod("fields").invoke(value);
            List<?> members = (List<?>) value.getClass().getMethod("values").invoke(value);
            appendParts(json.append('{'), names, members, asKey).append('}');
        } else if (value == null
                || value instanceof Boolean
                || (value instanceof Number number && Double.isFinite(number.doubleValue()))) {
            json.append(text(value, asKey));
        } else {
            json.append(WorkerJson.quoted(text(value, asKey)));
        }
    }

    /** {@code names} is empty for the items of a list. */
    private static StringBuilder appendParts(StringBuilder json, List<?> names, List<?> parts, boolean asKey)
            throws ReflectiveOperationException {
        for (int i = 0; i < parts.size() && json.length() <= MOST_CHARS; i++) {
            json.append(i == 0 ? "" : ",").append(names.isEmpty() ? "" : WorkerJson.quoted("" + names.get(i)) + ":");
            appendJson(json, parts.get(i), asKey);
        }
        return json;
    }

    /**
     * Decimals of equal value give the same text. A long key is truncated and its hash appended, so that keys with a common
     * prefix stay distinct.
     */
    static String ofKey(List<?> values, int[] fields) {
        StringJoiner key = new StringJoiner(", ");
        for (int field : fields) {
            key.add(field >= 0 && field < values.size() ? text(values.get(field), true) : "");
        }
        String text = key.toString();
        return text.length() <= LONGEST_KEY
                ? text
                : text.substring(0, LONGEST_KEY) + "… #" + Integer.toHexString(text.hashCode());
    }
}
