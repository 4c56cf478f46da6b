package dev.isobar.components.file;

import java.util.List;
import java.util.Locale;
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
    /** What the file itself says of a cell's type. CSV says nothing. */
    enum Kind {
        UNTYPED,
        STRING,
        NUMBER,
        NULL
    }

    record Cell(String text, Kind kind) {
        static final Cell NULL = new Cell("", Kind.NULL);

        /** The cell at this index, or {@link #NULL} for a negative index, which means that the title is missing. */
        static Cell at(List<Cell> cells, int place) {
            return place < 0 ? NULL : cells.get(place);
        }
    }

    static RawRecord broken(NumberedLines.Line line, String fault) {
        return new RawRecord(line.number(), line.text(), List.of(), List.of(), fault);
    }

    static RawRecord tooLong(NumberedLines.Line line) {
        return broken(
                line, String.format(Locale.ROOT, "the line has more than %,d characters", NumberedLines.MAX_CHARS));
    }
}
