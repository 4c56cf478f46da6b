package dev.isobar.model.catalog.sink;

import dev.isobar.model.catalog.source.FileSourceType;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.MavenArtifact;
import dev.isobar.model.declaration.StateSignature;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.List;

public final class CsvSinkType extends FileWriterType {
    public static final CsvSinkType TYPE = new CsvSinkType();

    private CsvSinkType() {
        super(
                "csv-sink",
                "CSV sink",
                "fth-grid",
                "Writes a CSV file",
                "Writes a header and then each tuple, and acks it once it is written. Text that a spreadsheet"
                        + " would take for a formula gets an apostrophe before it.");
    }

    @Override
    public StateSignature signature(Schema input, Values values) {
        return StateSignature.EMPTY.with("list of columns", String.join(", ", input.names()));
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        return code.create(
                "csv.CsvSink",
                code.text(values, PATH),
                code.names(input.names()),
                "/* repeatable= */ " + code.isRepeatable());
    }

    @Override
    public List<MavenArtifact> libraries(Values values) {
        return FileSourceType.TYPE.libraries(values);
    }
}
