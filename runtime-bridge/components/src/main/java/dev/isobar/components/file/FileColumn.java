package dev.isobar.components.file;

import dev.isobar.api.Field;
import dev.isobar.components.cell.Spelling;
import java.io.Serializable;

/**
 * A field to read from a file.
 *
 * @param title the name, path or number of its column
 * @param spelling as far as the drawing states it
 */
record FileColumn(Field field, String title, Spelling spelling) implements Serializable {}
