package dev.isobar.compiler.simulation;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;

/**
 * One card of a drawing, both as Isobar reads it and as the batch calculation understands it.
 *
 * @param properties in YAML's flow style, with no braces
 * @param grouping that of all its wires
 */
record Card(String name, String type, String properties, List<Port> inputs, String grouping, Meaning meaning) {
    /** One stream of a card. */
    record Port(String card, String stream) {
        Port(String card) {
            this(card, "default");
        }
    }

    /** What a card does. */
    sealed interface Meaning {}

    /** Its records are a topic's, or the generator's. */
    record Reads(boolean endless) implements Meaning {}

    /** A function of each row alone. */
    record EachRow(BiConsumer<Values, Batch.Output> function) implements Meaning {}

    /** A function of the whole input. */
    record AllRows(UnaryOperator<List<Values>> function) implements Meaning {}

    /** The same, by event time. Each result has a {@code window_end}, and is due once the watermark has passed that. */
    record Windows(String time, UnaryOperator<List<Values>> function) implements Meaning {}

    /** A function of the whole input, whose results are due only once that has ended. */
    record AtTheEnd(UnaryOperator<List<Values>> function) implements Meaning {}

    /**
     * A sink.
     *
     * @param fields those that are compared
     * @param key none where it adds each row
     */
    record Writes(List<String> fields, List<String> key) implements Meaning {}

    /** A keyed sink of which only the sum of one field is certain. */
    record WritesTotal(String field, List<String> key) implements Meaning {}
}
