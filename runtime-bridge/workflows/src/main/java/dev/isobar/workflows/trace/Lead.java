package dev.isobar.workflows.trace;

import dev.isobar.cluster.probe.TappedTuple;
import dev.isobar.cluster.reading.StreamId;
import java.util.OptionalLong;

/** What the user has picked to follow. */
public sealed interface Lead {
    /** A tuple that a tap took from a wire. */
    record Tapped(StreamId from, String to, TappedTuple tuple) implements Lead {}

    /**
     * A dead letter.
     *
     * @param origin where its record was read
     * @param id the hash of the rejected tuple's id
     */
    record Rejected(String card, String origin, String reason, String record, OptionalLong id) implements Lead {}

    /** A record that a card made from the window that another record went into. */
    record Result(String card, long trace, String values) implements Lead {}
}
