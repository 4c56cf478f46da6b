package dev.isobar.model.catalog.connectors;

import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.FieldReading;
import dev.isobar.model.declaration.MavenArtifact;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.List;

final class CsvFormatType implements FormatType {
    private static final Property SEPARATOR = Property.choice(
            "separator",
            "Separator",
            List.of("comma", "semicolon", "tab", "bar"),
            "A message is one record with no header, and has a cell for each field, in their order.");

    @Override
    public String id() {
        return "csv";
    }

    @Override
    public List<Property> readingProperties() {
        return List.of(FieldSelection.FIELDS, SEPARATOR, FieldReading.SPELLINGS);
    }

    @Override
    public List<Property> writingProperties() {
        return List.of(SEPARATOR);
    }

    @Override
    public String readingCode(Values values, Code code) {
        return ConnectorCode.chain(writingCode(fields(values), values, code), FieldReading.spellingCalls(values, code));
    }

    @Override
    public String writingCode(Schema input, Values values, Code code) {
        String separator = switch (values.text(SEPARATOR)) {
            case "semicolon" -> "';'";
            case "tab" -> "'\\t'";
            case "bar" -> "'|'";
            default -> "','";
        };
        return FormatTypes.of("format.CsvFormat", List.of(separator), input.fields(), code);
    }

    @Override
    public List<MavenArtifact> libraries(Values values) {
        return List.of(
                MavenArtifact.of("org.apache.commons:commons-csv", "commons-codec:commons-codec"),
                MavenArtifact.of("commons-io:commons-io"));
    }
}
