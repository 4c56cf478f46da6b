package dev.isobar.components.file;

import dev.isobar.components.cell.Cell;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record split into cells, each under its title, or the reason why it could not be split.
 *
 * @param line where it starts
 */
record RawRecord(
        long line,
        String text,
        List<String> titles,
        List<Cell> cells,
        @Nullable String fault) {
    static RawRecord broken(TextInput.Line line, String fault) {
        return new RawRecord(line.number(), line.text(), List.of(), List.of(), fault);
    }
}
