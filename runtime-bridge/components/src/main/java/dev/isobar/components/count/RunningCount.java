package dev.isobar.components.count;

import dev.isobar.components.step.Row;
import dev.isobar.components.step.Step;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Emits each row's key with the number of rows that have had it so far. */
public final class RunningCount implements Step {
    private static final long serialVersionUID = 1;

    private final List<String> key;
    private final String countField;
    private final Map<List<@Nullable Object>, Long> counts = new HashMap<>();

    public RunningCount(List<String> key, String countField) {
        this.key = List.copyOf(key);
        this.countField = countField;
    }

    @Override
    public List<String> fields() {
        return Stream.concat(key.stream(), Stream.of(countField)).toList();
    }

    @Override
    public void apply(Row row, Output out) {
        List<@Nullable Object> values = row.select(key);
        values.add(counts.merge(row.select(key), 1L, Long::sum));
        out.emit(values);
    }
}
