package dev.isobar.components.file;

import dev.isobar.api.Field;
import java.io.Serializable;
import java.util.List;

/** A kind of file that is not text, and that has its own names and types, such as Avro's. */
public interface BinaryFormat extends Serializable {
    /** @param titles for each field, the name or path to read it from */
    FileFormat reading(List<Field> fields, List<String> titles);
}
