package dev.isobar.components.probe.protocol;

import java.util.Collection;
import java.util.HexFormat;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * JSON for code that runs in workers. The probe goes into other people's jars, so it can bring no library, and the one
 * inside Storm is another before 2.6.
 */
public final class WorkerJson {
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private WorkerJson() {}

    /**
     * Gives maps in the text's order, lists, strings, longs, doubles, booleans and null.
     *
     * @throws IllegalArgumentException if the text is not JSON
     */
    public static @Nullable Object read(String text) {
        return new WorkerJsonReader(text).document();
    }

    /** Takes what {@link #read} gives. A number that is not finite becomes null. */
    public static String write(@Nullable Object value) {
        StringBuilder json = new StringBuilder();
        append(json, value);
        return json.toString();
    }

    /** A JSON string for people to read, so with its slashes as they are. */
    public static String quoted(String text) {
        StringBuilder json = new StringBuilder();
        appendString(json, text, "/");
        return json.toString();
    }

    private static void append(StringBuilder json, @Nullable Object value) {
        String comma = "";
        if (value instanceof Map<?, ?> members) {
            json.append('{');
            for (Map.Entry<?, ?> member : members.entrySet()) {
                append(json.append(comma), String.valueOf(member.getKey()));
                append(json.append(':'), member.getValue());
                comma = ",";
            }
            json.append('}');
        } else if (value instanceof Collection<?> items) {
            json.append('[');
            for (Object item : items) {
                append(json.append(comma), item);
                comma = ",";
            }
            json.append(']');
        } else if (value instanceof Number number) {
            json.append(Double.isFinite(number.doubleValue()) ? number : "null");
        } else if (value == null || value instanceof Boolean) {
            json.append(value);
        } else {
            // Running topologies' manifests have their slashes escaped, and equal manifests must give equal text.
            appendString(json, value.toString(), "\\/");
        }
    }

    private static void appendString(StringBuilder json, String text, String slash) {
        json.append('"');
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            int escape = WorkerJsonReader.ESCAPED.indexOf(c);
            if (c == '/') {
                json.append(slash);
            } else if (escape >= 0) {
                json.append('\\').append(WorkerJsonReader.ESCAPES.charAt(escape));
            } else if (Character.isISOControl(c) || (c >= 0x2000 && c <= 0x20FF)) {
                json.append("\\u").append(HEX.toHexDigits(c));
            } else {
                json.append(c);
            }
        }
        json.append('"');
    }
}
