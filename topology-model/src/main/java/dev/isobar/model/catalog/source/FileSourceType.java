package dev.isobar.model.catalog.source;

import dev.isobar.api.Field;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.declaration.MavenArtifact;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.RecordFile;
import dev.isobar.model.declaration.ReplayHelp;
import dev.isobar.model.declaration.StateSignature;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

public final class FileSourceType extends ResumableSourceType {
    public static final Property PATH =
            Property.required("path", "File", Kind.INPUT_FILE, "A CSV file with a header, or a JSON Lines file.");
    public static final Property FIELDS = Property.required(
            "fields",
            "Fields",
            Kind.FIELDS,
            "The columns or keys to read. Letter case, spaces and punctuation in their names do not matter.");
    public static final Property RATE = Property.optional(
            "rate",
            "Records per second",
            Kind.POSITIVE_NUMBER,
            "Over all executors together. Empty reads as fast as the topology acks.");
    public static final Property LOOP =
            Property.optional("loop", "Loop", Kind.FLAG, "Starts again at the end of the file.");
    public static final Property ENCODING = Property.choice(
            "encoding",
            "Encoding",
            List.of("UTF-8", "windows-1252", "ISO-8859-1", "UTF-16"),
            "The file's character set.");
    public static final Property DECIMAL_MARK = Property.choice(
            "decimal-mark",
            "Decimal mark",
            List.of("auto", "point", "comma"),
            "Needed only where a number such as 1.234 can be read in two ways.");
    public static final Property DATE_ORDER = Property.choice(
            "date-order",
            "Date order",
            List.of("auto", "day-first", "month-first"),
            "Needed only where a date such as 01/02/2024 can be read in two ways.");

    public static final FileSourceType TYPE = new FileSourceType();

    private FileSourceType() {
        super(
                "file-source",
                "File source",
                "fth-file-text",
                "Reads CSV or JSON Lines",
                "Emits each record of a file once, however many executors share it. A file that is overwritten"
                        + " before it has been read is an error."
                        + ReplayHelp.RESUMED,
                List.of(PATH, FIELDS, RATE, LOOP, ENCODING, DECIMAL_MARK, DATE_ORDER));
    }

    @Override
    public OptionalDouble offeredRate(Values values) {
        return values.number(RATE);
    }

    @Override
    public Schema output(Schema input, Values values) {
        return values.schema(FIELDS);
    }

    @Override
    public boolean isFinite(Values values) {
        return !values.flag(LOOP);
    }

    @Override
    public boolean keepsWholeInput() {
        return true;
    }

    @Override
    public StateSignature signature(Schema input, Values values) {
        return StateSignature.EMPTY.with("file", values.resolved(PATH));
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        List<String> calls = new ArrayList<>();
        calls.add(code.builtIn("file.FileSource") + ".of(" + code.inputFile(values, PATH) + ")");
        for (Field field : values.schema(FIELDS).fields()) {
            calls.add("%s(%s, %s)"
                    .formatted(
                            field.optional() ? "optionalField" : "field",
                            JavaText.literal(field.name()),
                            code.type(field.type())));
        }
        if (values.number(RATE).isPresent()) {
            calls.add("perSecond(" + code.doubleValue(values, RATE) + ")");
        }
        if (values.flag(LOOP)) {
            calls.add("looping()");
        }
        if (!values.isDefault(ENCODING)) {
            calls.add("encoding(" + code.text(values, ENCODING) + ")");
        }
        if (!values.isDefault(DECIMAL_MARK)) {
            calls.add(
                    "decimalMark(" + code.builtIn("cell.DecimalMark") + "." + values.enumConstant(DECIMAL_MARK) + ")");
        }
        if (!values.isDefault(DATE_ORDER)) {
            calls.add("dateOrder(" + code.builtIn("cell.DateOrder") + "." + values.enumConstant(DATE_ORDER) + ")");
        }
        return String.join("\n        .", calls);
    }

    @Override
    public Optional<RecordFile> recordFile(Values values) {
        return Optional.of(new RecordFile(
                PATH,
                FIELDS,
                new RecordFile.Dialect(
                        values.text(ENCODING), values.enumConstant(DECIMAL_MARK), values.enumConstant(DATE_ORDER))));
    }

    @Override
    public List<MavenArtifact> libraries(Values values) {
        return List.of(
                MavenArtifact.of("org.apache.commons:commons-csv", "commons-codec:commons-codec"),
                MavenArtifact.of("commons-io:commons-io"));
    }
}
