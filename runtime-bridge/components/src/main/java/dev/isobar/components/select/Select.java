package dev.isobar.components.select;

import dev.isobar.api.Row;
import dev.isobar.api.Step;
import java.util.List;

/** Emits the values of the fields {@code from} under the names {@code fields}. */
public record Select(List<String> from, List<String> fields) implements Step {
    @Override
    public void apply(Row row, Output out) {
        out.emit(row.select(from));
    }
}
