package dev.isobar.model.catalog.sink;

import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;

public final class FileSinkType extends FileWriterType {

    public static final FileSinkType TYPE = new FileSinkType();

    private FileSinkType() {
        super(
                "file-sink",
                "File sink",
                "fth-save",
                "Writes JSON Lines",
                "Writes each tuple as one JSON object on a line, and acks it once it is written.");
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        return "new %s(%s, /* repeatable= */ %s)"
                .formatted(code.builtIn("jsonlines.JsonLinesSink"), code.text(values, PATH), code.isRepeatable());
    }
}
