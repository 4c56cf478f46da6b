package dev.isobar.workflows.trace;

import dev.isobar.api.Origin;
import dev.isobar.cluster.probe.TappedTuple;
import dev.isobar.cluster.reading.StreamId;
import dev.isobar.components.probe.protocol.DeadLetter;
import java.util.HexFormat;
import java.util.Objects;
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
    record Rejected(String card, String origin, String reason, String record, OptionalLong id) implements Lead {
        public static Rejected of(DeadLetter letter) {
            // A letter's id is a hash of its card, and then that of its tuple.
            String id = Objects.requireNonNullElse(letter.id(), "");
            return new Rejected(
                    letter.component(),
                    new Origin(letter.source(), letter.line()).toString(),
                    letter.error(),
                    letter.record(),
                    id.matches("\\p{XDigit}{24}")
                            ? OptionalLong.of(HexFormat.fromHexDigitsToLong(id, 8, 24))
                            : OptionalLong.empty());
        }
    }

    /** A record that a card made from the window that another record went into. */
    record Result(String card, long trace, String values) implements Lead {}
}
