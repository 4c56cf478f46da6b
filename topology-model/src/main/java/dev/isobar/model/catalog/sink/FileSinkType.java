package dev.isobar.model.catalog.sink;

import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.ReplayHelp;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.List;

/** Writes tuples to a JSON Lines file. */
public enum FileSinkType implements ComponentType {
    TYPE;

    public static final Property PATH = Property.required(
            "path",
            "File",
            Kind.OUTPUT_FILE,
            "A new run replaces what an earlier run wrote there, or renames it if that run had an endless source. It refuses any other file.");

    @Override
    public About about() {
        return new About(
                "file-sink",
                "File sink",
                Role.SINK,
                "fth-save",
                "Writes JSON Lines",
                "Writes each tuple as one JSON object on a line, and acks it once it is written."
                        + ReplayHelp.WRITTEN_ONCE);
    }

    @Override
    public List<Property> properties() {
        return List.of(PATH);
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
    public String code(Schema input, Values values, Code code) {
        return "new %s(%s, /* repeatable= */ %s)"
                .formatted(code.builtIn("jsonlines.JsonLinesSink"), code.text(values, PATH), code.isRepeatable());
    }
}
