package dev.isobar.model.catalog.connectors;

import dev.isobar.model.catalog.source.ResumableSourceType;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.FoldTitles;
import dev.isobar.model.declaration.MavenArtifact;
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
            Property.required("path", "File", Kind.LOCATION, "It never travels in the jar.");
    private static final Property ENCODING = Property.choice(
                    "encoding", "Encoding", List.of("UTF-8", "windows-1252", "ISO-8859-1"), "The file's character set.")
            .foldedUnder(FoldTitles.READING);
    private static final Property LINE_END_WAIT = Property.required(
                    "line-end-wait",
                    "Wait for a line's end",
                    Kind.DURATION,
                    "A last line with no line break is emitted once it has not grown for this long.")
            .orElse("5s")
            .foldedUnder(FoldTitles.READING);
    private static final SourceFormats FORMATS = SourceFormats.textual(
            "text", "Each line in one field named text, or as a JSON object or CSV record with the fields below.");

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
                FORMATS.after(PATH, FieldSelection.START, ENCODING, LINE_END_WAIT));
    }

    @Override
    public Schema output(Schema input, Values values) {
        return FORMATS.output(values);
    }

    @Override
    public List<MavenArtifact> libraries(Values values) {
        return FORMATS.libraries(values);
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
        FORMATS.check(values, fault);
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
                code.text(values, ENCODING),
                code.duration(values.duration(LINE_END_WAIT).orElseThrow()),
                FORMATS.code(values, code));
    }

    @Override
    public SideEffects sideEffects(Values values) {
        return SideEffects.EXTERNAL_FILES;
    }
}
