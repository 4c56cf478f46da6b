package dev.isobar.model.catalog.shape;

import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.declaration.Variables;
import dev.isobar.model.meaning.InputMeanings;
import dev.isobar.model.meaning.Meaning;
import dev.isobar.model.schema.Schema;
import java.util.List;

public final class FilterType extends StatelessStepType {
    public static final Property CONDITION = Property.required(
            "condition",
            "Keep when",
            Kind.CONDITION,
            "Java over the input's fields, such as delay > 15 && origin == \"SFO\".");

    public static final FilterType TYPE = new FilterType();

    private FilterType() {
        super(
                "filter",
                "Filter",
                "fth-filter",
                "Keeps tuples that meet a condition",
                "Passes on the tuples for which the condition is true, and acks the rest. A replayed tuple is judged again.",
                List.of(CONDITION));
    }

    @Override
    public Meaning meaning(String stream, InputMeanings inputs, Values values) {
        List<String> constant = Variables.constantWhen(values.text(CONDITION));
        return inputs.merged().map(column -> column.constantIn(constant));
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        return "new %s(%s, %s)"
                .formatted(
                        code.builtIn("filter.Filter"),
                        code.names(input.names()),
                        code.lambda(values.expressions(CONDITION, input).get(0)));
    }
}
