package dev.isobar.compiler.verify;

import dev.isobar.components.file.DateOrder;
import dev.isobar.components.file.DecimalMark;
import dev.isobar.components.file.FileSource;
import dev.isobar.components.file.InputFile;
import dev.isobar.components.file.ValueType;
import dev.isobar.model.catalog.FileSourceType;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Field;
import java.nio.file.Path;

/** Makes the reader that a worker would use, so that checks and proposals read a file exactly as a run does. */
final class FileSources {
    private FileSources() {}

    static FileSource bare(Path file, Values values) {
        return FileSource.of(InputFile.onDisk(file.toString()))
                .encoding(values.text(FileSourceType.ENCODING))
                .decimalMark(DecimalMark.valueOf(FileSourceType.constant(values, FileSourceType.DECIMAL_MARK)))
                .dateOrder(DateOrder.valueOf(FileSourceType.constant(values, FileSourceType.DATE_ORDER)));
    }

    static FileSource withFields(Values values) {
        FileSource source = bare(Path.of(values.text(FileSourceType.PATH)), values);
        for (Field field : values.schema(FileSourceType.FIELDS).fields()) {
            ValueType type = ValueType.valueOf(field.type().name());
            source = field.optional() ? source.optionalField(field.name(), type) : source.field(field.name(), type);
        }
        return source;
    }
}
