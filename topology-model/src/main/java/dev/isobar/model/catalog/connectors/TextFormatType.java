package dev.isobar.model.catalog.connectors;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.function.BiConsumer;

final class TextFormatType implements FormatType {
    static final Property FIELD =
            Property.required("text", "Text field", Property.Kind.INPUT_FIELD, "Its text is the whole message.");

    @Override
    public String id() {
        return "text";
    }

    @Override
    public List<Property> readingProperties() {
        return List.of();
    }

    @Override
    public List<Property> writingProperties() {
        return List.of(FIELD);
    }

    @Override
    public Schema fields(Values values) {
        return Schema.of(Field.of("text", Type.STRING));
    }

    @Override
    public void checkReading(Values values, BiConsumer<Property, String> fault) {}

    @Override
    public void checkWriting(Schema input, Values values, BiConsumer<Property, String> fault) {
        input.field(values.text(FIELD))
                .filter(Field::optional)
                .ifPresent(field -> fault.accept(FIELD, field.name() + " is optional, and a message cannot be null"));
    }

    @Override
    public String readingCode(Values values, Code code) {
        return code.create("format.TextFormat");
    }

    @Override
    public String writingCode(Schema input, Values values, Code code) {
        return code.create(
                "format.TextFormat",
                FormatTypes.field(input.field(values.text(FIELD)).orElseThrow(), code));
    }
}
