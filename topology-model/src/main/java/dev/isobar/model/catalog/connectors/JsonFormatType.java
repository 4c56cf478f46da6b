package dev.isobar.model.catalog.connectors;

import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.FieldReading;
import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.stream.Stream;

final class JsonFormatType implements FormatType {
    @Override
    public String id() {
        return "json";
    }

    @Override
    public List<Property> readingProperties() {
        return List.of(FieldSelection.FIELDS, FieldSelection.SOURCES, FieldReading.SPELLINGS);
    }

    @Override
    public List<Property> writingProperties() {
        return List.of();
    }

    @Override
    public String readingCode(Values values, Code code) {
        List<String> paths = values.rows(FieldSelection.SOURCES).stream()
                .map(row -> "from(%s, %s)"
                        .formatted(JavaText.literal(row.text(FieldReading.FIELD)), code.text(row, FieldReading.FROM)))
                .toList();
        return ConnectorCode.chain(
                writingCode(fields(values), values, code),
                Stream.concat(paths.stream(), FieldReading.spellingCalls(values, code).stream())
                        .toList());
    }

    @Override
    public String writingCode(Schema input, Values values, Code code) {
        return FormatTypes.of("format.JsonFormat", List.of(), input.fields(), code);
    }
}
