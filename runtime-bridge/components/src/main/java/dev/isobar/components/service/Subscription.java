package dev.isobar.components.service;

import dev.isobar.api.Source;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** One task's connection to a message service. A {@link Receiver} calls it from a background thread. */
public interface Subscription extends Closeable {
    /** Connects if need be, and waits a little for records. */
    List<Source.Item> poll() throws IOException, InterruptedException;

    /** Remembers a position from {@link Source.Records#commit} until the next {@link #flushCommits}. */
    default void commit(String split, long position) {}

    /**
     * Sends the remembered positions to the service, if connected.
     *
     * @param last whether the source is closing, so that this cannot be put off
     */
    default void flushCommits(boolean last) throws IOException {}

    /** As {@link Source.Records#lag}, but on the thread that polls. */
    default List<Source.Lag> lag(Map<String, Long> acked) throws IOException, InterruptedException {
        return List.of();
    }

    /** Drops the connection. After a failure, the next poll reconnects and resumes at the same place. */
    @Override
    void close() throws IOException;
}
