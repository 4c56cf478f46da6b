package dev.isobar.model.catalog.shape;

import dev.isobar.model.catalog.connectors.FieldSelection;
import dev.isobar.model.declaration.CallChain;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.meaning.InputMeanings;
import dev.isobar.model.meaning.Meaning;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Reads fields from JSON text. */
public enum ParseJsonType implements StatelessStepType {
    TYPE;

    @Override
    public About about() {
        return new About(
                "parse-json",
                "Parse JSON",
                Role.STEP,
                "fth-code",
                "Reads fields from JSON text",
                "Passes on each tuple with typed fields from the JSON object in one of its fields. An array is read as its"
                        + " JSON text, which Split can take apart. A replayed tuple is parsed again.");
    }

    @Override
    public List<Property> properties() {
        return List.of(TextFields.FIELD, FieldSelection.FIELDS, FieldSelection.SOURCES, TextFields.KEEP);
    }

    @Override
    public Schema output(Schema input, Values values) {
        return TextFields.output(input, values, values.schema(FieldSelection.FIELDS));
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        TextFields.check(input, values, fault);
        FieldSelection.check(values, fault);
    }

    @Override
    public Meaning meaning(String stream, InputMeanings inputs, Values values) {
        return TextFields.meaning(inputs, values, values.schema(FieldSelection.FIELDS));
    }

    @Override
    public Map<Property, Value> keeping(String field, Values written) {
        return TextFields.keeping(field, written);
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        return CallChain.ofNew(
                        code.builtIn("text.ParseJson"),
                        TextFields.code(input, values, values.schema(FieldSelection.FIELDS), code),
                        FieldSelection.code(values, code))
                .toString();
    }
}
