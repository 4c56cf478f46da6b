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
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.List;

public final class FileLookupType extends DeclaredType implements LookupType {
    public static final Property PATH = Property.required(
            "path",
            "File",
            Kind.INPUT_FILE,
            "A CSV file with a header, or a JSON Lines file, in UTF-8 and of up to 500,000 keys.");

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
                List.of(PATH, KEY, FieldSelection.FIELDS, FieldSelection.SOURCES));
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
                code.inputFile(values, PATH),
                ConnectorCode.chain(code.create("file.WantedFields"), key));
    }

    @Override
    public List<MavenArtifact> libraries(Values values) {
        return FileSourceType.TYPE.libraries(values);
    }
}
