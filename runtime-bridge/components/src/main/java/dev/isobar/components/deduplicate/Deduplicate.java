package dev.isobar.components.deduplicate;

import dev.isobar.api.KeyedStep;
import dev.isobar.api.Row;
import java.time.Duration;
import java.util.List;

/**
 * Passes on the first row with each key, and drops later ones for the duration {@code memory}. Rows with a missing key
 * always pass.
 */
public record Deduplicate(List<String> fields, List<String> key, Duration memory) implements KeyedStep {
    private static final String SEEN = "seen";

    @Override
    public void apply(Row row, Context context) {
        if (!Row.isMissing(context.key())) {
            if (context.get(SEEN, Boolean.class) != null) {
                return;
            }
            context.put(SEEN, true);
            context.clearAfter(memory);
        }
        context.emit(row.select(fields));
    }

    /** Identifies a result by its key alone, because after a rollback another of the key's rows may come first. */
    @Override
    public List<?> identity(List<?> result) {
        return Row.isMissing(new Row(fields, result).select(key)) ? result : List.of();
    }
}
