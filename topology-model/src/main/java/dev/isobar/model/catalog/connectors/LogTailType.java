package dev.isobar.model.catalog.connectors;

import dev.isobar.model.catalog.source.ResumableSourceType;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.ReplayHelp;
import dev.isobar.model.declaration.SideEffects;
import dev.isobar.model.declaration.StateSignature;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.function.BiConsumer;

public final class LogTailType extends ResumableSourceType {
    public static final Property PATH =
            Property.required("path", "File", Kind.LOCATION, "In UTF-8. It never travels in the jar.");
    public static final Property FORMAT = Property.choice(
            "format",
            "Format",
            List.of("text", "json"),
            "Each line in one field named text, or as a JSON object with the fields below.");

    public static final LogTailType TYPE = new LogTailType();

    private LogTailType() {
        super(
                "log-tail",
                "Log file tail",
                "fth-align-left",
                "Follows a growing file",
                "Emits each line that is added to a file on the worker's machine, and follows the file when it"
                        + " is rotated."
                        + ReplayHelp.RESUMED,
                List.of(PATH, FieldSelection.START, FORMAT, FieldSelection.FIELDS, FieldSelection.SOURCES));
    }

    @Override
    public Schema output(Schema input, Values values) {
        return FieldSelection.output(values, FORMAT);
    }

    @Override
    public Scaling scaling() {
        return Scaling.SINGLE;
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        if (Values.isAddress(values.text(PATH))) {
            fault.accept(PATH, "This is an address, and the source needs a file");
        }
        FieldSelection.check(values, FORMAT, fault);
    }

    @Override
    public StateSignature signature(Schema input, Values values) {
        return StateSignature.EMPTY.with("file", values.resolved(PATH));
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        return code.create(
                "tail.TailSource",
                code.text(values, PATH),
                FieldSelection.fromBeginning(values),
                FieldSelection.decoder(values, FORMAT, code));
    }

    @Override
    public SideEffects sideEffects(Values values) {
        return SideEffects.EXTERNAL_FILES;
    }
}
