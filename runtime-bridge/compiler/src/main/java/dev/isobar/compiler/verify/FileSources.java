package dev.isobar.compiler.verify;

import dev.isobar.api.Field;
import dev.isobar.components.avro.AvroFile;
import dev.isobar.components.cell.Spelling;
import dev.isobar.components.file.FileLayout;
import dev.isobar.components.file.FileSource;
import dev.isobar.components.file.InputFile;
import dev.isobar.model.declaration.FieldReading;
import dev.isobar.model.declaration.RecordFile;
import dev.isobar.model.declaration.Values;
import java.util.List;

/** Makes the reader that a worker would use, so that checks and proposals read a file exactly as a run does. */
final class FileSources {
    private FileSources() {}

    static FileSource withoutFields(RecordFile file, Values values) {
        FileSource source = FileSource.of(InputFile.onDisk(values.text(file.path())));
        return RecordFile.isAvro(values)
                ? source.binary(new AvroFile())
                : source.layout(new FileLayout(
                        FileLayout.Content.valueOf(values.enumConstant(RecordFile.FORMAT)),
                        values.text(RecordFile.ENCODING),
                        FileLayout.Separator.valueOf(values.enumConstant(RecordFile.SEPARATOR)),
                        values.flag(RecordFile.HEADER),
                        FileLayout.Quotes.valueOf(values.enumConstant(RecordFile.QUOTES))));
    }

    static FileSource withFields(RecordFile file, Values values) {
        Spelling usual = inZone(Spelling.AUTO, values);
        for (String convention : RecordFile.conventions(values)) {
            usual = usual.as(convention);
        }
        FileSource source = withoutFields(file, values)
                .reading(values.schema(file.fields()).fields().toArray(Field[]::new))
                .spelled(usual);
        for (Values row : values.rows(FieldReading.SOURCES)) {
            source.from(row.text(FieldReading.FIELD), row.text(FieldReading.FROM));
        }
        for (Values row : values.rows(FieldReading.SPELLINGS)) {
            Spelling own = inZone(usual.as(row.text(FieldReading.AS)).currency(row.text(FieldReading.CURRENCY)), row);
            source.spelled(
                    List.of(row.text(FieldReading.FIELD)),
                    row.isSet(FieldReading.UNTIL) ? own.until(row.text(FieldReading.UNTIL)) : own);
        }
        return source;
    }

    private static Spelling inZone(Spelling spelling, Values values) {
        return values.isSet(FieldReading.ZONE) ? spelling.zone(values.text(FieldReading.ZONE)) : spelling;
    }
}
