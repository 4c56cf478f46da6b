package dev.isobar.api;

/** Where a record was read. Every tuple carries that of the record it came from, so that any rejection can name a line. */
public record Origin(String source, long line) {
    @Override
    public String toString() {
        return source + ":" + line;
    }
}
