package dev.isobar.model.catalog.connectors;

import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.List;

final class JsonFormatType implements FormatType {
    @Override
    public String id() {
        return "json";
    }

    @Override
    public List<Property> readingProperties() {
        return List.of(FieldSelection.FIELDS, FieldSelection.SOURCES);
    }

    @Override
    public List<Property> writingProperties() {
        return List.of();
    }

    @Override
    public String readingCode(Values values, Code code) {
        List<String> paths = values.rows(FieldSelection.SOURCES).stream()
                .map(row -> "from(%s, %s)"
                        .formatted(
                                JavaText.literal(row.text(FieldSelection.FIELD)), code.text(row, FieldSelection.FROM)))
                .toList();
        return ConnectorCode.chain(writingCode(fields(values), values, code), paths);
    }

    @Override
    public String writingCode(Schema input, Values values, Code code) {
        return FormatTypes.of("format.JsonFormat", List.of(), input.fields(), code);
    }
}
