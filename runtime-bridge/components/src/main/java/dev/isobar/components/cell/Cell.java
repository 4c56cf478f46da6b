package dev.isobar.components.cell;

import java.util.List;

/** The text of one value, before it has a type. */
public record Cell(String text, Kind kind) {
    public static final Cell NULL = new Cell("", Kind.NULL);

    /** What the format itself says of a cell's type. CSV says nothing. */
    public enum Kind {
        UNTYPED,
        STRING,
        NUMBER,
        NULL
    }

    /** The cell at this index, or {@link #NULL} for a negative index, which means that the title is missing. */
    public static Cell at(List<Cell> cells, int place) {
        return place < 0 ? NULL : cells.get(place);
    }
}
