package dev.isobar.components.file;

import dev.isobar.api.Field;
import java.io.Serializable;
import java.util.List;

/** A kind of file that is not text, and that has its own names and types, such as Avro's. */
public interface BinaryFormat extends Serializable {
    /** Reads these fields, each from the name or path that {@code titles} has for it. */
    FileFormat reading(List<Field> fields, List<String> titles);
}
