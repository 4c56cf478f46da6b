package dev.isobar.compiler.preview.jvm;

import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * The request to a preview's child JVM.
 *
 * @param cards in topological order
 */
public record PreviewJob(String className, List<Card> cards, Map<String, String> credentials, String jar)
        implements Serializable {
    /** The most records that a preview reads from a real source. */
    public static final int RECORDS = 200;

    public static final int SECONDS = 30;

    /**
     * A component.
     *
     * @param factory the generated method that makes it
     * @param whole for a source, whether all its records are wanted
     */
    public record Card(String id, String factory, boolean whole, List<Input> inputs) implements Serializable {}

    public record Input(String from, String stream) implements Serializable {}

    /** The answer for each emitted tuple, with its values as a JSON object. */
    public record Emitted(String from, String stream, String json) implements Serializable {}
}
