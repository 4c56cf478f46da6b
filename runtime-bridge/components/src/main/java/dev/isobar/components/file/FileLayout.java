package dev.isobar.components.file;

import java.io.Serializable;

/**
 * How a text file is divided into records and cells.
 *
 * @param header whether CSV has a line of column names
 */
public record FileLayout(Content content, String encoding, Separator separator, boolean header, Quotes quotes)
        implements Serializable {
    public static final FileLayout AUTO = new FileLayout(Content.AUTO, "UTF-8", Separator.AUTO, true, Quotes.AUTO);

    /** What the file holds. */
    public enum Content {
        AUTO,
        CSV,
        /** One object on each line, or an array of objects. */
        JSON,
        /** Each line is one value. */
        TEXT
    }

    /** What stands between the cells of CSV. */
    public enum Separator {
        AUTO('\0'),
        COMMA(','),
        SEMICOLON(';'),
        TAB('\t'),
        BAR('|');

        final char character;

        Separator(char character) {
            this.character = character;
        }
    }

    /** Whether a quotation mark at the start of a cell opens a quoted value, or is only text. */
    public enum Quotes {
        AUTO,
        DOUBLE,
        NONE
    }
}
