package dev.isobar.components.step;

/** Where a record was read. Every tuple carries that of the record it came from, so that any rejection can name a line. */
public record Origin(String source, long line) {
    /** The inverse of {@link #toString()}, the form in which it travels. What follows a {@code #} there is the hosts'. */
    public static Origin parse(String text) {
        int colon = text.lastIndexOf(':');
        int mark = text.indexOf('#', colon);
        return new Origin(
                text.substring(0, colon), Long.parseLong(text, colon + 1, mark < 0 ? text.length() : mark, 10));
    }

    @Override
    public String toString() {
        return source + ":" + line;
    }
}
