package dev.isobar.components.probe;

/**
 * A part of a timed step's state: what a key has between two times, both included. A result comes from a record if one of its
 * spans covers the record's.
 *
 * @param key a hash
 */
public record Span(long key, long from, long to) {
    boolean covers(Span other) {
        return key == other.key && from <= other.from && other.to <= to;
    }
}
