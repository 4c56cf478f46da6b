package dev.isobar.components.file;

import dev.isobar.components.cell.FoundColumn;
import java.util.List;

/**
 * What a file's first records show of how it is written.
 *
 * @param lacksZone whether a timestamp has no offset, so that its zone must be assumed
 */
public record FoundFormat(FileLayout layout, List<Column> columns, boolean lacksZone) {
    /**
     * A column that has no title of its own has its number as its title.
     *
     * @param convention as {@link dev.isobar.components.cell.Spelling#as} takes it, or nothing
     * @param currency a sign, or nothing
     * @param doubtful whether it needs a convention that the file does not settle
     */
    public record Column(FoundColumn found, String convention, String currency, boolean doubtful) {}
}
