package dev.isobar.components.service;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Format;
import dev.isobar.api.JsonRows;
import dev.isobar.api.ValueText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Some of the rows that are where a sink writes.
 *
 * @param rows each as a JSON object. A column that is no field, such as a message's offset, is named in brackets
 * @param extent a sentence that says which rows these are
 */
public record WrittenRows(List<String> rows, String extent) {
    public static final int MAX_CHARS = 16_000_000;
    public static final String UNREADABLE = "(unreadable)";

    public static WrittenRows none(String why) {
        return new WrittenRows(List.of(), why);
    }

    /** Such as {@code 1,000 rows}. */
    public static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    /** A message's fields. Others may write to the same place, so one that does not fit is shown with the reason. */
    public static Map<String, @Nullable Object> fieldsOf(byte[] message, Format format, Format.Decoder decoder)
            throws IOException {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        try {
            List<@Nullable Object> values = decoder.decode(message);
            for (String name : format.names()) {
                fields.put(name, values.get(fields.size()));
            }
        } catch (BadValueException e) {
            fields.put(UNREADABLE, ValueText.ofMessage(message) + " (" + BadValueException.reason(e) + ")");
        }
        return fields;
    }

    /** Takes rows until their number or their size is at its limit. */
    public static final class Collector {
        private final int limit;
        private final List<String> rows = new ArrayList<>();
        private long chars;
        private boolean full;

        public Collector(int limit) {
            this.limit = limit;
        }

        /** Returns false, and leaves the row out, once there is no room. */
        public boolean add(Map<String, ? extends @Nullable Object> row) {
            String json = JsonRows.text(row);
            chars += json.length();
            full |= rows.size() == limit || chars > MAX_CHARS;
            return !full && rows.add(json);
        }

        /** Whether a row was left out. */
        public boolean isFull() {
            return full;
        }

        public int size() {
            return rows.size();
        }

        public WrittenRows inOrder(String extent) {
            return new WrittenRows(List.copyOf(rows), extent);
        }

        /** For rows that were added newest first. */
        public WrittenRows reversed(String extent) {
            List<String> reversed = new ArrayList<>(rows);
            Collections.reverse(reversed);
            return new WrittenRows(reversed, extent);
        }
    }
}
