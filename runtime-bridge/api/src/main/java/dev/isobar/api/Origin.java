package dev.isobar.api;

/**
 * Where a record was read, such as a file and line. Every tuple carries the origin of its source record, so that a
 * rejection anywhere downstream can name the line.
 */
@PublicApi
public record Origin(String source, long line) {
    @Override
    public String toString() {
        return source + ":" + line;
    }
}
