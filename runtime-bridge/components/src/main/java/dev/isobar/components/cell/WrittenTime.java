package dev.isobar.components.cell;

import java.time.LocalDateTime;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * A date and time as a cell has them.
 *
 * @param zone null where the cell names none
 */
record WrittenTime(LocalDateTime local, @Nullable ZoneId zone) {}
