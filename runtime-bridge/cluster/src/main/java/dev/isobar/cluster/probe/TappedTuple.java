package dev.isobar.cluster.probe;

import java.time.Instant;
import java.util.List;

/**
 * A tuple that a tap took off a wire.
 *
 * @param at by its worker's clock
 * @param values in the order of the fields; fewer where the tuple was short of its declaration
 * @param cut whether a value was too long to be taken whole
 */
public record TappedTuple(Instant at, List<String> fields, List<Value> values, boolean cut) {
    /** The type is the word for it in a topology file, {@code null}, or else the value's class. */
    public record Value(String type, String text) {}
}
