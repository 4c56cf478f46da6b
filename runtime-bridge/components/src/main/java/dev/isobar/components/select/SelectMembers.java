package dev.isobar.components.select;

import dev.isobar.api.Row;
import dev.isobar.api.Step;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Select} that can reach into records. A member of a missing record is missing.
 *
 * @param paths for each field, the name of one of the input's, and then those of the members that lead to the value
 */
public record SelectMembers(List<List<String>> paths, List<String> fields) implements Step {
    @Override
    public void apply(Row row, Output out) {
        List<@Nullable Object> values = new ArrayList<>(paths.size() + 1);
        for (List<String> path : paths) {
            Object value = row;
            for (String name : path) {
                value = value == null ? null : ((Row) value).get(name);
            }
            values.add(value);
        }
        out.emit(values);
    }
}
