package dev.isobar.components.compute;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Field;
import dev.isobar.api.Row;
import dev.isobar.api.RowFunction;
import dev.isobar.api.Step;
import dev.isobar.api.Type;
import dev.isobar.components.expression.Evaluation;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sets fields from expressions, in order. A field replaces the input field of the same name, or else is appended. */
public final class Compute implements Step {
    private static final long serialVersionUID = 1;

    private record Formula(Field field, int index, RowFunction<?> expression) implements Serializable {}

    private final List<String> input;
    private final List<String> fields;
    private final List<Formula> formulas = new ArrayList<>();

    public Compute(List<String> input) {
        this.input = List.copyOf(input);
        this.fields = new ArrayList<>(input);
    }

    /** For a value that goes into the tuple as it is. */
    public Compute field(String name, RowFunction<?> expression) {
        return field(name, Type.OBJECT, expression);
    }

    /** For a decimal, a list or a record, which is checked and brought into the form that tuples have. */
    public Compute field(String name, Type type, RowFunction<?> expression) {
        return add(new Field(name, type, false), expression);
    }

    public Compute optionalField(String name, RowFunction<?> expression) {
        return optionalField(name, Type.OBJECT, expression);
    }

    public Compute optionalField(String name, Type type, RowFunction<?> expression) {
        return add(new Field(name, type, true), expression);
    }

    private Compute add(Field field, RowFunction<?> expression) {
        if (!fields.contains(field.name())) {
            fields.add(field.name());
        }
        formulas.add(new Formula(field, fields.indexOf(field.name()), expression));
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
            value = Evaluation.of(formula.expression(), row);
        } catch (Exception e) {
            throw new BadValueException(formula.field().name() + ": " + BadValueException.reason(e), e);
        }
        return FormulaResults.checked(formula.field(), value);
    }
}
