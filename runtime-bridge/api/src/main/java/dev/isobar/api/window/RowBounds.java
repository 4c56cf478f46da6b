package dev.isobar.api.window;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds the window's bounds to results that keep their input's fields. If the rows already have a bound from an earlier
 * window, it is left unchanged.
 */
public record RowBounds(List<String> input) {
    private static final List<String> NAMES = List.of(Windowing.START, Windowing.END);

    /** A new list of the input's fields, followed by the bounds that are not among them. */
    public List<String> fields(List<String> bounds) {
        return Stream.concat(input.stream(), bounds.stream())
                .distinct()
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** Appends the bounds to a row's values, and returns that list. */
    public List<@Nullable Object> addTo(List<@Nullable Object> values, List<Instant> bounds) {
        for (int i = 0; i < bounds.size(); i++) {
            if (!input.contains(NAMES.get(i))) {
                values.add(bounds.get(i));
            }
        }
        return values;
    }

    /** A new list of the row's values and the window's bounds, matching {@link #fields}. */
    public List<@Nullable Object> values(List<?> row, Summary.Window window) {
        return addTo(new ArrayList<>(row), window.bounds());
    }
}
