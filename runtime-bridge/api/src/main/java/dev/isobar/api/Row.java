package dev.isobar.api;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The named values of one tuple. Only an optional field is null. */
public record Row(List<String> fields, List<?> values) {
    public @Nullable Object get(String field) {
        return values.get(fields.indexOf(field));
    }

    /** The value as the type that the topology's schema gives the field. */
    public <T> @Nullable T get(String field, Class<T> type) {
        return type.cast(get(field));
    }

    /** A new, changeable list of these fields' values. */
    public List<@Nullable Object> select(List<String> wanted) {
        List<@Nullable Object> selected = new ArrayList<>(wanted.size() + 2);
        int width = fields.size();
        for (int i = 0, count = wanted.size(); i < count; i++) {
            String field = wanted.get(i);
            // Most steps keep the order of their input.
            selected.add(i < width && field.equals(fields.get(i)) ? values.get(i) : get(field));
        }
        return selected;
    }

    /** As {@link #select}, for values that are to be remembered. It refuses the objects that only the user's own code emits. */
    public List<@Nullable Object> selectPlain(List<String> wanted) throws BadValueException {
        List<@Nullable Object> selected = select(wanted);
        for (int i = 0; i < selected.size(); i++) {
            Object value = selected.get(i);
            if (value != null && !isPlain(value)) {
                throw new BadValueException(
                        wanted.get(i) + ": a " + value.getClass().getName() + " cannot be checkpointed");
            }
        }
        return selected;
    }

    /** Whether a value is text, a number, a flag or a time. */
    public static boolean isPlain(Object value) {
        return value instanceof String
                || value instanceof Long
                || value instanceof Double
                || value instanceof Instant
                || value instanceof Boolean
                || value instanceof Integer;
    }

    /** Whether any part of a key is null or blank. As in SQL, such a key equals no other. */
    public static boolean isMissing(List<?> key) {
        for (Object part : key) {
            if (part == null || (part instanceof String text && text.isBlank())) {
                return true;
            }
        }
        return false;
    }
}
