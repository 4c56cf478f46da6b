package dev.isobar.api;

import java.io.IOException;

/** What the Test Connection button of a library's component runs, in a JVM of its own. */
@PublicApi
public interface ServiceCheck {
    /**
     * Connects, changes and consumes nothing, and returns a sentence on what was found.
     *
     * @throws IOException with a message that says what to fix
     */
    String test(Secrets secrets) throws IOException, InterruptedException;
}
