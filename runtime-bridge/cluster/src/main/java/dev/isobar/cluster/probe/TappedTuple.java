package dev.isobar.cluster.probe;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A tuple that a tap sampled from a wire.
 *
 * @param at by its worker's clock
 * @param values in the order of the fields; fewer if the tuple had fewer values than its stream declares
 * @param cut whether a value was truncated
 * @param origin where its record was read; empty for a tuple with no record id
 * @param trace present if its record was sampled, and so can be followed
 */
public record TappedTuple(
        Instant at, List<String> fields, List<Value> values, boolean cut, Optional<String> origin, OptionalLong trace) {
    /** The type is its name in a topology file, {@code null}, or else the value's class. */
    public record Value(String type, String text) {}
}
