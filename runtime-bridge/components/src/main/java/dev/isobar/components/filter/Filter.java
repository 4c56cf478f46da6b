package dev.isobar.components.filter;

import dev.isobar.api.Row;
import dev.isobar.api.RowFunction;
import dev.isobar.api.Step;
import dev.isobar.components.expression.Evaluation;
import java.util.List;
import java.util.Objects;

/** Passes on the rows that meet a condition. */
public record Filter(List<String> fields, RowFunction<Boolean> condition) implements Step {
    @Override
    public void apply(Row row, Output out) throws Exception {
        if (Objects.equals(Evaluation.of(condition, row), true)) {
            out.emit(row.passedOn(fields));
        }
    }
}
