package dev.isobar.components.probe;

import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Turns a tuple's values into text. They are the user's objects, so toString() may throw, which must not fail the task.
 */
final class ValueText {
    private static final int LONGEST_KEY = 80;
    private static final int MOST_BYTES = 512;

    private ValueText() {}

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
        return value instanceof Instant ? "timestamp" : value.getClass().getTypeName();
    }

    static String of(@Nullable Object value) {
        try {
            if (value instanceof byte[] bytes) {
                return HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, MOST_BYTES))
                        + (bytes.length > MOST_BYTES ? "…" : "");
            }
            return value instanceof Object[] array ? Arrays.deepToString(array) : "" + value;
        } catch (RuntimeException | StackOverflowError | LinkageError | AssertionError e) {
            return "(toString threw " + e.getClass().getName() + ")";
        }
    }

    /** A long key is truncated and its hash appended, so that keys with a common prefix stay distinct. */
    static String ofKey(List<?> values, int[] fields) {
        StringJoiner key = new StringJoiner(", ");
        for (int field : fields) {
            key.add(field >= 0 && field < values.size() ? of(values.get(field)) : "");
        }
        String text = key.toString();
        return text.length() <= LONGEST_KEY
                ? text
                : text.substring(0, LONGEST_KEY) + "… #" + Integer.toHexString(text.hashCode());
    }
}
