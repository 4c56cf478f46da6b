package dev.isobar.compiler.preview.jvm;

import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * What to preview. It arrives on standard input, which keeps the credentials off the disk.
 *
 * @param cards each after those that feed it
 * @param output the file for the tuples: on each line, a JSON array of where one was emitted and its values
 */
public record PreviewJob(String className, List<Card> cards, Map<String, String> credentials, String jar, String output)
        implements Serializable {
    /** How many of its own records a source gives. */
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
}
