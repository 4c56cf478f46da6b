package dev.isobar.model.catalog.shape;

import dev.isobar.model.catalog.connectors.FieldSelection;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.function.BiConsumer;

public final class ParseJsonType extends TextStepType {
    public static final ParseJsonType TYPE = new ParseJsonType();

    private ParseJsonType() {
        super(
                "parse-json",
                "Parse JSON",
                "fth-code",
                "Reads fields from JSON text",
                "Passes on each tuple with typed fields from the JSON object in one of its fields. An array is read as its"
                        + " JSON text, which Split can take apart. A replayed tuple is parsed again.",
                List.of(FIELD, FieldSelection.FIELDS, FieldSelection.SOURCES, KEEP));
    }

    @Override
    Schema added(Values values) {
        return values.schema(FieldSelection.FIELDS);
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        super.check(input, values, fault);
        FieldSelection.check(values, fault);
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        return code.create("text.ParseJson", textField(input, values, code), FieldSelection.code(values, code));
    }
}
