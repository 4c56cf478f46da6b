package dev.isobar.components.service;

import dev.isobar.api.Source;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** One task's reading from a service. A {@link Receiver} calls it from a thread of its own. */
public interface Subscription extends Closeable {
    /** Connects if need be, and waits a little for records. */
    List<Source.Item> poll() throws IOException, InterruptedException;

    /** Notes what {@link Source.Records#commit} was told, for {@link #settle}. */
    default void commit(String split, long position) {}

    /**
     * Tells the service what is committed, where it is connected.
     *
     * @param last whether the source is being closed, so that this cannot be put off
     */
    default void settle(boolean last) throws IOException {}

    /** Drops the connection. After a failure the next poll makes another, and goes on where this one was. */
    @Override
    void close() throws IOException;
}
