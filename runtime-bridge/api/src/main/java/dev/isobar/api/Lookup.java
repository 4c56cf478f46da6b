package dev.isobar.api;

import java.io.IOException;

/** A step that asks a service. Its host holds each row back for as long as the service is away. */
public interface Lookup extends Step {
    /** Opens the service or reads the file, unless that is done. After a failure it is called again. */
    void connect() throws IOException;

    /** Gets what the next {@link #apply}, of the same row, needs. After a failure it is called again. */
    void fetch(Row row) throws IOException;
}
