package dev.isobar.compiler.verify;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.components.cell.DateOrder;
import dev.isobar.components.cell.DecimalMark;
import dev.isobar.components.file.FileSource;
import dev.isobar.components.file.InputFile;
import dev.isobar.model.declaration.RecordFile;
import dev.isobar.model.declaration.Values;
import java.nio.file.Path;

/** Makes the reader that a worker would use, so that checks and proposals read a file exactly as a run does. */
final class FileSources {
    private FileSources() {}

    static FileSource withoutFields(Path file, RecordFile.Dialect dialect) {
        return FileSource.of(InputFile.onDisk(file.toString()))
                .encoding(dialect.encoding())
                .decimalMark(DecimalMark.valueOf(dialect.decimalMark()))
                .dateOrder(DateOrder.valueOf(dialect.dateOrder()));
    }

    static FileSource withFields(RecordFile file, Values values) {
        FileSource source = withoutFields(Path.of(values.text(file.path())), file.dialect());
        for (Field field : values.schema(file.fields()).fields()) {
            Type type = field.type();
            source = field.optional() ? source.optionalField(field.name(), type) : source.field(field.name(), type);
        }
        return source;
    }
}
