package dev.isobar.model.catalog.connectors;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.catalog.source.FileSourceType;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.DeclaredType;
import dev.isobar.model.declaration.EngineHost;
import dev.isobar.model.declaration.MavenArtifact;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.RecordFile;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

public final class FileLookupType extends DeclaredType implements LookupType {
    public static final Property PATH = Property.required(
            "path",
            "File",
            Kind.INPUT_FILE,
            "A file of CSV or JSON, a folder of them or a wildcard, with up to 500,000 keys.");

    private static final RecordFile RECORDS = new RecordFile(PATH, FieldSelection.FIELDS, false);

    public static final FileLookupType TYPE = new FileLookupType();

    private FileLookupType() {
        super(
                "file-lookup",
                "File lookup",
                Role.STEP,
                "fth-book-open",
                "Adds fields from a CSV file",
                "Adds columns of the one record that has the tuple's key. Each task reads the file once, into memory."
                        + HELP + " A replayed tuple gets the same answer.",
                Stream.concat(Stream.of(PATH, KEY, FieldSelection.FIELDS), RecordFile.PROPERTIES.stream())
                        .toList());
    }

    /** A plain step, since it reads its file once and then never waits. */
    @Override
    public EngineHost host() {
        return EngineHost.STEP;
    }

    @Override
    public String directory(Schema input, Values values, Code code) {
        List<String> key = values.rows(KEY).stream()
                .map(row -> {
                    Type type = input.field(row.text(KEY_FIELD)).orElseThrow().type();
                    return ConnectorCode.field(new Field("", type, true), LookupType.keyColumn(row), code);
                })
                .toList();
        return code.create(
                "lookup.FileDirectory",
                String.join("\n        .", RECORDS.code(values, code)),
                ConnectorCode.chain(code.create("format.WantedFields"), key));
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        FieldSelection.requireFields(values, fault);
        RECORDS.check(values, fault);
    }

    @Override
    public Optional<RecordFile> recordFile(Values values) {
        return Optional.of(RECORDS);
    }

    @Override
    public List<MavenArtifact> libraries(Values values) {
        return FileSourceType.TYPE.libraries(values);
    }
}
