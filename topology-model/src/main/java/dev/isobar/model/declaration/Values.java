package dev.isobar.model.declaration;

import dev.isobar.model.schema.Schema;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** A component's properties with defaults and parameters filled in, and files as absolute paths. */
public record Values(Map<Property, Value> all) {
    public Values {
        all = Map.copyOf(all);
    }

    public Value get(Property property) {
        return all.getOrDefault(property, property.fallback());
    }

    public String text(Property property) {
        return ((Value.Text) get(property)).text();
    }

    public boolean flag(Property property) {
        return Boolean.parseBoolean(text(property));
    }

    /** Empty where it is not set, or is not a finite number. */
    public OptionalDouble number(Property property) {
        try {
            double number = new BigDecimal(text(property)).doubleValue();
            return Double.isFinite(number) ? OptionalDouble.of(number) : OptionalDouble.empty();
        } catch (NumberFormatException e) {
            return OptionalDouble.empty();
        }
    }

    public List<String> names(Property property) {
        return ((Value.Names) get(property)).names();
    }

    public Schema schema(Property property) {
        return ((Value.Fields) get(property)).schema();
    }

    public List<Value.Formula> formulas(Property property) {
        return ((Value.Formulas) get(property)).formulas();
    }

    /** The Java expressions in one property. A formula sees the input's fields and the formulas above it. */
    public List<Expression> expressions(Property property, Schema input) {
        List<Expression> expressions = new ArrayList<>();
        if (property.kind() == Property.Kind.CONDITION) {
            expressions.add(new Expression(text(property), input, boolean.class));
        } else if (property.kind() == Property.Kind.FORMULAS) {
            Schema scope = input;
            for (Value.Formula formula : formulas(property)) {
                expressions.add(new Expression(
                        formula.expression(), scope, formula.field().javaType()));
                scope = scope.with(formula.field());
            }
        }
        return expressions;
    }
}
