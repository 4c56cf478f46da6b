package dev.isobar.components.probe;

import dev.isobar.components.probe.protocol.SampledRow;
import dev.isobar.components.probe.protocol.StreamNames;
import dev.isobar.components.probe.protocol.TapReport;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A tuple's values as they were when it was sampled. Most traces are never read, so only a value that could change or be large
 * becomes text at once.
 */
final class FrozenRow {
    private static final int MOST_FIELDS = 100;
    private static final int MOST_CHARS = 4_000;
    private static final int LEAST_CHARS = 40;

    private final @Nullable Object[] values;

    /** An estimate of the heap that it keeps in use. */
    final int bytes;

    FrozenRow(List<?> tuple) {
        values = new Object[Math.min(tuple.size(), MOST_FIELDS)];
        int size = 40;
        int charsLeft = MOST_CHARS;
        for (int i = 0; i < values.length; i++) {
            Object value = tuple.get(i);
            // One more than is shown, so that the cut is noticed.
            int most = Math.max(charsLeft, LEAST_CHARS) + 1;
            int chars = 0;
            if (value instanceof String text) {
                chars = Math.min(text.length(), most);
                values[i] = text.substring(0, chars);
            } else if (isSmallAndFixed(value)) {
                values[i] = value;
            } else if (!(value instanceof TracedId)) {
                String text = SampleText.of(value);
                chars = Math.min(text.length(), most);
                values[i] = new TapReport.Value(SampleText.type(value), text.substring(0, chars));
            }
            charsLeft -= Math.min(charsLeft, chars);
            size += 40 + 2 * chars;
        }
        bytes = size;
    }

    private static boolean isSmallAndFixed(@Nullable Object value) {
        return value == null
                || value instanceof Long
                || value instanceof Double
                || value instanceof Instant
                || value instanceof Boolean
                || value instanceof Integer
                || value instanceof LocalDate;
    }

    /** The fields that are shown: not the record id, and not too many. */
    static List<String> shown(List<String> fields) {
        return fields.stream()
                .takeWhile(field -> !field.equals(StreamNames.ORIGIN_FIELD))
                .limit(MOST_FIELDS)
                .toList();
    }

    int size() {
        return values.length;
    }

    String text(int field) {
        return values[field] instanceof TapReport.Value value ? value.text() : SampleText.of(values[field]);
    }

    SampledRow named(List<String> fields) {
        List<String> names = shown(fields);
        List<TapReport.Value> cells = new ArrayList<>();
        int charsLeft = MOST_CHARS;
        boolean cut = false;
        for (int i = 0; i < Math.min(names.size(), values.length); i++) {
            TapReport.Value cell = values[i] instanceof TapReport.Value text
                    ? text
                    : new TapReport.Value(SampleText.type(values[i]), SampleText.of(values[i]));
            int most = Math.max(charsLeft, LEAST_CHARS);
            int length = cell.text().length();
            cut |= length > most;
            charsLeft -= Math.min(charsLeft, length);
            cells.add(
                    length > most ? new TapReport.Value(cell.type(), cell.text().substring(0, most) + "…") : cell);
        }
        return new SampledRow(names, cells, cut);
    }
}
