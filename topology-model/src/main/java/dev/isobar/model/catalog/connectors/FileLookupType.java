package dev.isobar.model.catalog.connectors;

import dev.isobar.model.catalog.source.FileSourceType;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.EngineHost;
import dev.isobar.model.declaration.MavenArtifact;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Field;
import dev.isobar.model.schema.Schema;
import java.util.List;

/** Adds fields from a file. */
public enum FileLookupType implements LookupType {
    TYPE;

    public static final Property PATH = Property.required(
            "path",
            "File",
            Kind.INPUT_FILE,
            "A CSV file with a header, or a JSON Lines file, in UTF-8 and of up to 500,000 keys.");

    @Override
    public About about() {
        return new About(
                "file-lookup",
                "File lookup",
                Role.STEP,
                "fth-book-open",
                "Adds fields from a CSV file",
                "Adds columns of the one record that has the tuple's key. Each task reads the file once, into memory."
                        + HELP + " A replayed tuple gets the same answer.");
    }

    @Override
    public List<Property> properties() {
        return List.of(PATH, KEY, FieldSelection.FIELDS, FieldSelection.SOURCES);
    }

    /** A plain step, since it reads its file once and then never waits. */
    @Override
    public EngineHost host() {
        return EngineHost.STEP;
    }

    @Override
    public String directory(Schema input, Values values, Code code) {
        List<String> key = values.rows(KEY).stream()
                .map(row -> ConnectorCode.field(
                        new Field(
                                "",
                                input.field(row.text(KEY_FIELD)).orElseThrow().type(),
                                true),
                        LookupType.keyColumn(row),
                        code))
                .toList();
        return ConnectorCode.create(
                code,
                "lookup.FileDirectory",
                code.inputFile(values, PATH),
                ConnectorCode.chain(ConnectorCode.create(code, "file.WantedFields"), key));
    }

    @Override
    public List<MavenArtifact> libraries(Values values) {
        return FileSourceType.TYPE.libraries(values);
    }
}
