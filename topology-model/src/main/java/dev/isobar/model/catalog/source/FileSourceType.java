package dev.isobar.model.catalog.source;

import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.CoreLibraries;
import dev.isobar.model.declaration.FieldReading;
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
import java.util.function.BiConsumer;
import java.util.stream.Stream;

public final class FileSourceType extends ResumableSourceType {
    public static final Property PATH = Property.required(
            "path",
            "File",
            Kind.INPUT_FILE,
            "A file of CSV, JSON, text or Avro, which may be gzipped; a folder of them; or a wildcard such as day-*.csv.");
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
    public static final Property WATCH = Property.optional(
            "watch",
            "Watch for new files",
            Kind.FLAG,
            "For a folder or a wildcard: goes on to read each file that is added.");

    private static final int MAX_CHAINED = 20;

    public static final FileSourceType TYPE = new FileSourceType();

    private FileSourceType() {
        super(
                "file-source",
                "File source",
                "fth-file-text",
                "Reads CSV, JSON, text or Avro",
                "Emits each record of a file or folder once, however many executors share it. A file that is overwritten"
                        + " before it has been read is an error."
                        + ReplayHelp.RESUMED,
                Stream.concat(Stream.of(PATH, FIELDS, RATE, LOOP, WATCH), RecordFile.PROPERTIES.stream())
                        .toList());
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
        return !values.flag(LOOP) && !values.flag(WATCH);
    }

    @Override
    public boolean keepsWholeInput(Values values) {
        return !values.flag(WATCH);
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        if (values.flag(LOOP) && values.flag(WATCH)) {
            fault.accept(LOOP, "A watched folder has no end at which to start again");
        }
        records(values).check(values, fault);
    }

    @Override
    public StateSignature signature(Schema input, Values values) {
        // Only what numbers the records otherwise than auto does, so that a proposal changes nothing here.
        return StateSignature.EMPTY
                .with("file", values.resolved(PATH))
                .with("header", values.flag(RecordFile.HEADER) ? "" : "off")
                .with("format", values.text(RecordFile.FORMAT).equals("text") ? "text" : "");
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        List<String> calls = records(values).code(values, code);
        List<String> fields = values.schema(FIELDS).fields().stream()
                .map(field -> "%s.of(%s, %s)"
                        .formatted(
                                code.builtIn("api.Field"),
                                JavaText.literal(field.name()),
                                JavaText.literal(field.typeLabel())))
                .toList();
        calls.add(JavaText.call("reading", fields).replace("\n", "\n        "));
        List<Values> sources = values.rows(FieldReading.SOURCES);
        if (sources.size() > MAX_CHAINED) {
            calls.add("from(%s, %s)"
                    .formatted(
                            code.names(sources.stream()
                                    .map(row -> row.text(FieldReading.FIELD))
                                    .toList()),
                            code.texts(sources.stream()
                                    .map(row -> row.resolved(FieldReading.FROM))
                                    .toList())));
        } else {
            sources.forEach(row -> calls.add("from(%s, %s)"
                    .formatted(JavaText.literal(row.text(FieldReading.FIELD)), code.text(row, FieldReading.FROM))));
        }
        if (values.number(RATE).isPresent()) {
            calls.add("perSecond(" + code.doubleValue(values, RATE) + ")");
        }
        if (values.flag(LOOP)) {
            calls.add("looping()");
        }
        if (values.flag(WATCH)) {
            calls.add("watching()");
        }
        return String.join("\n        .", calls);
    }

    @Override
    public Optional<RecordFile> recordFile(Values values) {
        return Optional.of(records(values));
    }

    private static RecordFile records(Values values) {
        return new RecordFile(PATH, FIELDS, values.flag(WATCH));
    }

    @Override
    public List<MavenArtifact> libraries(Values values) {
        List<MavenArtifact> libraries = new ArrayList<>(List.of(
                MavenArtifact.of("org.apache.commons:commons-csv", "commons-codec:commons-codec"),
                MavenArtifact.of("commons-io:commons-io")));
        if (RecordFile.isAvro(values)) {
            libraries.addAll(CoreLibraries.AVRO);
            libraries.addAll(CoreLibraries.AVRO_CODECS);
        }
        return libraries;
    }
}
