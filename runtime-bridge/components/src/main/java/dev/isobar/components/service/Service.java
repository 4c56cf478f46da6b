package dev.isobar.components.service;

import dev.isobar.api.Secrets;
import dev.isobar.components.cell.FoundColumn;
import java.io.IOException;
import java.io.Serializable;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Objects;

/** A table, topic, key or URL that "Test connection" and "Propose" can inspect. Neither changes anything there. */
public interface Service extends Serializable {
    /** Connects, and returns a sentence on what was found. An exception's message says what to fix. */
    String test(Secrets secrets) throws IOException, InterruptedException;

    /** The columns, from the service's schema or its latest records. Empty if there are none. */
    default List<FoundColumn> findColumns(Secrets secrets) throws IOException, InterruptedException {
        return List.of();
    }

    /** An exception whose message starts with {@code what} and ends with the root cause, which libraries tend to bury. */
    static IOException failure(String what, Throwable failure) {
        Throwable first = failure;
        while (first.getCause() != null) {
            first = first.getCause();
        }
        String outer = messageOf(failure);
        return new IOException(
                what + ": " + (outer.contains(messageOf(first)) ? outer : outer + " (" + messageOf(first) + ")"),
                failure);
    }

    private static String messageOf(Throwable failure) {
        if (failure instanceof UnknownHostException) {
            return "unknown host " + failure.getMessage();
        }
        return Objects.requireNonNullElse(
                failure.getMessage(), failure.getClass().getSimpleName());
    }
}
