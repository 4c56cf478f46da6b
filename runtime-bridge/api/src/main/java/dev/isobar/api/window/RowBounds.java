package dev.isobar.api.window;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds the window's bounds to results that keep their input's fields. A bound that the rows have already, from an earlier
 * window, stays as it is.
 */
public record RowBounds(List<String> input) {
    private static final List<String> NAMES = List.of(Windowing.START, Windowing.END);

    /** A new list of the input's fields and the bounds that it lacks. */
    public List<String> fields(List<String> bounds) {
        return Stream.concat(input.stream(), bounds.stream())
                .distinct()
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** A new list of the values of {@link #fields}. */
    public List<@Nullable Object> values(List<?> row, Summary.Window window) {
        List<@Nullable Object> values = new ArrayList<>(row);
        for (int i = 0; i < window.bounds().size(); i++) {
            if (!input.contains(NAMES.get(i))) {
                values.add(window.bounds().get(i));
            }
        }
        return values;
    }
}
