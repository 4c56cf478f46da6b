package dev.isobar.cluster.counting;

import dev.isobar.cluster.reading.StreamId;
import dev.isobar.components.probe.protocol.StreamNames;

/** The streams and components that are no part of the user's data. */
public final class SystemStreams {

    private SystemStreams() {}

    /** Storm's own, or a spout that Isobar adds. */
    public static boolean isSystem(String componentOrStream) {
        return componentOrStream.startsWith("__")
                || componentOrStream.equals(StreamNames.PULSE_SPOUT)
                || componentOrStream.equals(StreamNames.REDRIVE_SPOUT);
    }

    public static boolean carriesData(String stream) {
        return !isSystem(stream) && StreamNames.carriesData(stream);
    }

    public static boolean carriesData(StreamId id) {
        return !isSystem(id.component()) && carriesData(id.stream());
    }
}
