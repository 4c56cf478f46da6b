package dev.isobar.model.catalog.shape;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.Expression;
import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.declaration.Variables;
import dev.isobar.model.meaning.InputMeanings;
import dev.isobar.model.meaning.Meaning;
import dev.isobar.model.schema.Schema;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

public final class ComputeType extends StatelessStepType {
    public static final Property FORMULAS = Property.required(
            "fields",
            "Fields",
            Kind.FORMULAS,
            "Each is Java over the input's fields and those above it, such as qty * price.");

    public static final ComputeType TYPE = new ComputeType();

    private ComputeType() {
        super(
                "compute",
                "Compute fields",
                "fth-plus-square",
                "Adds or replaces fields",
                "Passes on each tuple with the computed fields added. One that has the name of an input field replaces it."
                        + " A replayed tuple is computed again, so a key must not depend on the clock or on chance.",
                List.of(FORMULAS));
    }

    @Override
    public Schema output(Schema input, Values values) {
        Schema output = input;
        for (Value.Formula formula : values.formulas(FORMULAS)) {
            output = output.with(formula.field());
        }
        return output;
    }

    @Override
    public Meaning meaning(String stream, InputMeanings inputs, Values values) {
        Meaning meaning = inputs.merged();
        for (Value.Formula formula : values.formulas(FORMULAS)) {
            String target = formula.field().name();
            String java = formula.expression().strip();
            Set<String> used = Variables.in(java);
            meaning = meaning.map(column -> used.contains(java)
                    ? column.copied(inputs.card(), target, java)
                    : column.computed(inputs.card(), List.of(target), used));
        }
        return meaning;
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        StringBuilder java =
                new StringBuilder("new " + code.builtIn("compute.Compute") + "(" + code.names(input.names()) + ")");
        Iterator<Expression> expressions = values.expressions(FORMULAS, input).iterator();
        for (Value.Formula formula : values.formulas(FORMULAS)) {
            Field field = formula.field();
            boolean isConverted = field.type() == Type.DECIMAL || !(field.type() instanceof Type.Scalar);
            String call = ".%s(%s, %s%s)"
                    .formatted(
                            field.optional() ? "optionalField" : "field",
                            JavaText.literal(field.name()),
                            isConverted ? code.type(field.type()) + ", " : "",
                            code.lambda(expressions.next()));
            java.append('\n').append(call.indent(8).stripTrailing());
        }
        return java.toString();
    }
}
