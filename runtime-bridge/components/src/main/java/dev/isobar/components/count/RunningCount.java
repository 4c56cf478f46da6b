package dev.isobar.components.count;

import dev.isobar.api.KeyedStep;
import dev.isobar.api.NamedState;
import dev.isobar.api.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Emits each row's key with the number of rows that have had it so far. */
public record RunningCount(List<String> key, String countField) implements KeyedStep, NamedState {
    private static final String COUNT = "n";

    @Override
    public List<String> fields() {
        return Stream.concat(key.stream(), Stream.of(countField)).toList();
    }

    @Override
    public void apply(Row row, Context context) {
        long count = Objects.requireNonNullElse(context.get(COUNT, Long.class), 0L) + 1;
        context.put(COUNT, count);
        List<?> parts = context.key();
        List<@Nullable Object> values = new ArrayList<>(parts.size() + 1);
        for (int i = 0; i < parts.size(); i++) {
            values.add(parts.get(i));
        }
        values.add(count);
        context.emit(values);
    }

    @Override
    public String shownName(String stored) {
        return countField;
    }
}
