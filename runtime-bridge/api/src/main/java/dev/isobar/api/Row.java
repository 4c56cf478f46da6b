package dev.isobar.api;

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
}
