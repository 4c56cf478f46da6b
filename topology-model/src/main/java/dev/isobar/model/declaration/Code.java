package dev.isobar.model.declaration;

import java.time.Duration;
import java.util.List;

/** What the generator offers a declaration while it writes its Java. Each method returns source text. */
public interface Code {
    /**
     * The simple name of a class, which is then imported.
     *
     * @param name relative to {@code dev.isobar.components}, such as {@code file.FileSource}. One that starts with
     *     {@code api} or {@code engine} is relative to {@code dev.isobar}
     */
    String builtIn(String name);

    /** A {@code List<String>} of these names. */
    String names(List<String> names);

    /** A {@code Duration}. */
    String duration(Duration time);

    /** A lambda from a row to the expression's value. */
    String lambda(Expression expression);

    /** Whether every source of the topology ends, so that running it again gives its results again. */
    boolean isRepeatable();

    /** An {@code InputFile}: the path itself, or the copy in the jar where the workers are on other machines. */
    String inputFile(String path);
}
