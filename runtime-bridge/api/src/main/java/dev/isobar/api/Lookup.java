package dev.isobar.api;

import java.io.IOException;

/**
 * A step that queries an external service. While the service is down, the engine holds rows and retries, and does not
 * reject them.
 */
@PublicApi
public interface Lookup extends Step {
    /** Connects to the service or loads the file, unless that is already done. Called again after a failure. */
    void connect() throws IOException;

    /** Fetches what the following {@link #apply} call needs for the same row. Called again after a failure. */
    void fetch(Row row) throws IOException;
}
