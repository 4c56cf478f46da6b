package dev.isobar.model;

/**
 * The subscription of the bolt {@code to} to one stream of the component {@code from}.
 *
 * @param fusible false keeps its two ends in separate bolts
 */
public record Wire(String from, String stream, String to, Grouping grouping, boolean fusible) {
    /** Identifies a wire. Storm allows a bolt only one subscription to each stream. */
    public record Id(String from, String stream, String to) {}

    public Wire(String from, String stream, String to, Grouping grouping) {
        this(from, stream, to, grouping, true);
    }

    public Id id() {
        return new Id(from, stream, to);
    }

    public Wire withId(Id newId) {
        return new Wire(newId.from(), newId.stream(), newId.to(), grouping, fusible);
    }

    public Wire withGrouping(Grouping newGrouping) {
        return new Wire(from, stream, to, newGrouping, fusible);
    }

    public Wire withFusible(boolean allowed) {
        return new Wire(from, stream, to, grouping, allowed);
    }
}
