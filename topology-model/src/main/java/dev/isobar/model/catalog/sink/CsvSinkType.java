package dev.isobar.model.catalog.sink;

import dev.isobar.model.catalog.source.FileSourceType;
import dev.isobar.model.declaration.CallChain;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.MavenArtifact;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.ReplayHelp;
import dev.isobar.model.declaration.StateSignature;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.List;

/** Writes tuples to a CSV file. */
public enum CsvSinkType implements ComponentType {
    TYPE;

    @Override
    public About about() {
        return new About(
                "csv-sink",
                "CSV sink",
                Role.SINK,
                "fth-grid",
                "Writes a CSV file",
                "Writes a header and then each tuple, and acks it once it is written. Text that a spreadsheet"
                        + " would take for a formula gets an apostrophe before it."
                        + ReplayHelp.WRITTEN_ONCE);
    }

    @Override
    public List<Property> properties() {
        return List.of(FileSinkType.PATH);
    }

    @Override
    public List<String> streams(Values values) {
        return List.of();
    }

    @Override
    public Scaling scaling() {
        return Scaling.SINGLE;
    }

    @Override
    public boolean isExact(Values values) {
        return true;
    }

    @Override
    public StateSignature signature(Schema input, Values values) {
        return StateSignature.EMPTY.with("list of columns", String.join(", ", input.names()));
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        return CallChain.ofNew(
                        code.builtIn("csv.CsvSink"),
                        code.text(values, FileSinkType.PATH),
                        code.names(input.names()),
                        "/* repeatable= */ " + code.isRepeatable())
                .toString();
    }

    @Override
    public List<MavenArtifact> libraries(Values values) {
        return FileSourceType.TYPE.libraries(values);
    }
}
