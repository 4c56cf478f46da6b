package dev.isobar.api;

/** Where a record was read. Every tuple carries that of the record it came from, so that any rejection can name a line. */
public record Origin(String source, long line) {
    /** The inverse of {@link #toString()}, the form in which it travels. What follows a {@code #} there is the hosts'. */
    public static Origin parse(String text) {
        int colon = text.lastIndexOf(':');
        int mark = text.indexOf('#', colon);
        return new Origin(
                text.substring(0, colon), Long.parseLong(text, colon + 1, mark < 0 ? text.length() : mark, 10));
    }

    /** Whether an origin, as it travels, has this source. */
    public static boolean isIn(String text, String source) {
        return text.startsWith(source) && text.lastIndexOf(':') == source.length();
    }

    public StringBuilder writeTo(StringBuilder text) {
        return text.append(source).append(':').append(line);
    }

    @Override
    public String toString() {
        return writeTo(new StringBuilder()).toString();
    }
}
