package dev.isobar.model;

/** The subscription of the bolt {@code to} to one stream of the component {@code from}. */
public record Wire(String from, String stream, String to, Grouping grouping) {
    /** What tells wires apart: Storm allows a bolt one subscription to a stream. */
    public record Id(String from, String stream, String to) {}

    public Id id() {
        return new Id(from, stream, to);
    }

    public Wire withGrouping(Grouping newGrouping) {
        return new Wire(from, stream, to, newGrouping);
    }
}
