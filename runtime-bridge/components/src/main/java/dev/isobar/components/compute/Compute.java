package dev.isobar.components.compute;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import dev.isobar.api.RowFunction;
import dev.isobar.api.Step;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sets fields from expressions, in order. A field replaces the input field of the same name, or else is appended. */
public final class Compute implements Step {
    private static final long serialVersionUID = 1;

    private record Formula(String field, int index, boolean optional, RowFunction<?> expression)
            implements Serializable {}

    private final List<String> input;
    private final List<String> fields;
    private final List<Formula> formulas = new ArrayList<>();

    public Compute(List<String> input) {
        this.input = List.copyOf(input);
        this.fields = new ArrayList<>(input);
    }

    public Compute field(String name, RowFunction<?> expression) {
        return add(name, false, expression);
    }

    public Compute optionalField(String name, RowFunction<?> expression) {
        return add(name, true, expression);
    }

    private Compute add(String name, boolean optional, RowFunction<?> expression) {
        if (!fields.contains(name)) {
            fields.add(name);
        }
        formulas.add(new Formula(name, fields.indexOf(name), optional, expression));
        return this;
    }

    @Override
    public List<String> fields() {
        return Collections.unmodifiableList(fields);
    }

    @Override
    public void apply(Row row, Output out) throws BadValueException {
        List<@Nullable Object> values = row.select(input);
        values.addAll(Collections.nCopies(fields.size() - input.size(), null));
        Row result = new Row(fields, values);
        for (Formula formula : formulas) {
            values.set(formula.index(), evaluate(formula, result));
        }
        out.emit(values);
    }

    private static @Nullable Object evaluate(Formula formula, Row row) throws BadValueException {
        Object value;
        try {
            value = formula.expression().apply(row);
        } catch (Exception e) {
            throw new BadValueException(formula.field() + ": " + BadValueException.reason(e), e);
        }
        if (value == null && !formula.optional()) {
            throw new BadValueException(formula.field() + ": the expression gave null, and the field is not optional");
        }
        if (value instanceof Double number && !Double.isFinite(number)) {
            throw new BadValueException(
                    formula.field() + ": the expression gave " + number + ", as a division by zero does");
        }
        return value;
    }
}
