package dev.isobar.components.service;

import dev.isobar.api.Secrets;
import dev.isobar.components.file.FoundColumn;
import java.io.IOException;
import java.io.Serializable;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Objects;

/** A table, topic, key or address, as "Test connection" and "Propose" see it. Neither changes anything there. */
public interface Service extends Serializable {
    /** A sentence on what was found. A failure's message says what to mend. */
    String test(Secrets secrets) throws IOException, InterruptedException;

    /** From its definition or its latest records. Empty where there are none. */
    default List<FoundColumn> findColumns(Secrets secrets) throws IOException, InterruptedException {
        return List.of();
    }

    /** What went wrong, led by {@code what} and ending in the first cause, which libraries tend to bury. */
    static IOException failure(String what, Throwable failure) {
        Throwable first = failure;
        while (first.getCause() != null) {
            first = first.getCause();
        }
        String outer = words(failure);
        return new IOException(
                what + ": " + (outer.contains(words(first)) ? outer : outer + " (" + words(first) + ")"), failure);
    }

    private static String words(Throwable failure) {
        if (failure instanceof UnknownHostException) {
            return "unknown host " + failure.getMessage();
        }
        return Objects.requireNonNullElse(
                failure.getMessage(), failure.getClass().getSimpleName());
    }
}
