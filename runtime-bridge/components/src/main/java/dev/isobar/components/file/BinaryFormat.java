package dev.isobar.components.file;

import dev.isobar.components.format.WantedColumn;
import java.io.Serializable;
import java.util.List;

/** A kind of file that is not text, and that has its own names and types, such as Avro's. */
public interface BinaryFormat extends Serializable {
    FileFormat reading(List<WantedColumn> columns);
}
