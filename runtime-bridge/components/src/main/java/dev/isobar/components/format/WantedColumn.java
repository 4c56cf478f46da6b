package dev.isobar.components.format;

import dev.isobar.api.Field;
import dev.isobar.components.cell.Spelling;
import java.io.Serializable;

/**
 * A field to read from a file or a message.
 *
 * @param title the name, path or number of its column
 * @param spelling as far as the drawing states it
 */
public record WantedColumn(Field field, String title, Spelling spelling) implements Serializable {}
